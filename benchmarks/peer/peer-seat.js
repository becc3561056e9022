// One boardgame.io seat, speaking socket.io's wire format on a raw WebSocket.
// Pushes are recognised by their first bytes and not parsed while timing.
const assert = require('node:assert/strict');
const WebSocket = require('ws');

const OPEN = '0';
const PING = '2';
const PONG = '3';
const CONNECT = '40/peer,';
const EVENT = '42/peer,';

/** Resolves, once synced, to a seat as client.js describes. Creates the match if need be. */
function joinSeat({ port, match, index, seats }) {
  const playerID = String(index);
  const socket = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`, {
    perMessageDeflate: false,
    skipUTF8Validation: true,
  });
  const emit = (...args) => socket.send(EVENT + JSON.stringify(args));
  let lastPush;

  const seat = {
    socket,
    onPush() {},

    send(args) {
      const action = { type: 'MAKE_MOVE', payload: { type: 'move', args, playerID } };
      emit('update', action, 0, match, playerID);
    },

    /** Throws unless every command was applied and a full view holds only its own secrets. */
    verify(commands) {
      const [, , ...args] = JSON.parse(lastPush.subarray(EVENT.length));
      assert.equal(args[0]._stateID, commands);
      for (const piece of Object.values(args[0].G.pieces)) {
        assert.equal('secret' in piece, piece.side === index % 2);
      }
    },
  };

  return new Promise((resolve, reject) => {
    socket.on('error', reject);
    socket.on('message', (data) => {
      const head = data.toString('latin1', 0, 20);
      if (head.startsWith(`${EVENT}["update"`)) {
        lastPush = data;
        seat.onPush(data.length);
      } else if (head === PING) socket.send(PONG);
      else if (head.startsWith(OPEN)) socket.send(CONNECT);
      else if (head.startsWith(CONNECT)) emit('sync', match, playerID, null, seats);
      else if (head.startsWith(`${EVENT}["sync"`)) resolve(seat);
    });
  });
}

module.exports = { joinSeat };
