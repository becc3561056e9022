// One Ghost Umpire seat. As for the peer, pushes are not parsed while timing.
const assert = require('node:assert/strict');
const WebSocket = require('ws');

/** Resolves, once it has the whole view, to a seat as client.js describes. */
function joinSeat({ port, token }) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/api/v1/stream`, {
    perMessageDeflate: false,
    skipUTF8Validation: true,
  });
  let first, lastPush;
  let sent = 0;

  const seat = {
    socket,
    answers: true,
    onPush() {},
    onAnswer() {},
    send: (command) => socket.send(`{"key":"timed-${sent++}","command":${command}}`),
    /** Throws unless it was told just as many events as in the recorded game. */
    verify: (told) => assert.equal(JSON.parse(lastPush).seq, first + told),
  };

  return new Promise((resolve, reject) => {
    socket.on('error', reject);
    socket.on('open', () => socket.send(JSON.stringify({ token, after: 0 })));
    socket.on('message', (data) => {
      const head = data.toString('latin1', 0, 8);
      if (head === '{"answer') {
        assert.equal(JSON.parse(data).status, 200, String(data));
        seat.onAnswer(data.length);
      } else if (head.startsWith('{"seq"')) {
        lastPush = data;
        if (first !== undefined) return seat.onPush(data.length);
        first = JSON.parse(data).seq;
        resolve(seat);
      }
    });
  });
}

module.exports = { joinSeat };
