// The socket. It only listens: commands go by HTTP, so nothing stale is ever queued here.
import Socket from "../vendor/partysocket/ws.js";

const NO_SEAT = 4401;
// Phones kill sockets without a word. This is two and a half heartbeats.
const SILENCE_MS = 25000;

/** Calls `onPush` with each push after `seq`, in order, or with the whole view after a gap. */
export function listen(seq, onPush, onAside = () => {}) {
  const url = new URL("stream", location.href).href.replace(/^http/, "ws");
  const socket = new Socket(url, [], {
    maxEnqueuedMessages: 0,
    minReconnectionDelay: 500,
    maxReconnectionDelay: 4000,
  });
  const ask = () => socket.send(JSON.stringify({ after: seq }));
  let watchdog;

  function show(up) {
    document.body.classList.toggle("offline", !up);
    document.body.classList.toggle("linked", up);
    document.getElementById("link-down").hidden = up;
    clearTimeout(watchdog);
    watchdog = setTimeout(redial, SILENCE_MS);
  }

  function redial() {
    show(false);
    socket.reconnect();
  }

  socket.addEventListener("open", ask);
  socket.addEventListener("close", (event) => {
    if (event.code === NO_SEAT) location.reload();
    else show(false);
  });
  socket.addEventListener("message", ({ data }) => {
    const message = JSON.parse(data);
    show(true);
    if (message.ping || message.cue) onAside(message);
    else if (message.whole || message.after === seq) {
      seq = message.seq;
      onPush(message);
    } else if ((message.heartbeat ?? message.seq) > seq) ask();
  });
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  // A page brought back by the Back button may be long out of date.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
}
