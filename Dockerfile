FROM python:3.11-slim AS build
COPY requirements.txt /source/
RUN python -m venv /app && /app/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /app/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --system --uid 1000 umpire && install --directory --owner umpire --mode 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH GHOST_UMPIRE_DATA=/data
USER umpire
# The secret key, which is made on first start; backups; and with no DATABASE_URL, the games.
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["ghost-umpire"]
CMD ["serve", "--host", "0.0.0.0"]
