// node boardgame_load.js PORT LANES MOVES prints moves a second and the p99 in milliseconds.
// One socket moves for both seats, so that a move has one answer, as it has over HTTP.
const { io } = require("socket.io-client");

const [port, lanes, moves] = process.argv.slice(2).map(Number);
const origin = `http://127.0.0.1:${port}`;
const MOVES_A_GAME = 80;

async function post(path, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return (await fetch(`${origin}/games/cards/${path}`, request)).json();
}

function answer(socket, event) {
  return new Promise((resolve) => socket.once(event, (_, payload) => resolve(payload)));
}

async function seat() {
  const { matchID } = await post("create", { numPlayers: 2 });
  const credentials = [];
  for (const playerID of ["0", "1"]) {
    credentials.push((await post(`${matchID}/join`, { playerID, playerName: playerID })).playerCredentials);
  }
  const socket = io(`${origin}/cards`, { transports: ["websocket"], forceNew: true });
  socket.emit("sync", matchID, "0", credentials[0], 2);
  await answer(socket, "matchData"); // "sync" comes before the socket is subscribed.
  return { matchID, credentials, socket };
}

async function play({ matchID, credentials, socket }, waits) {
  for (let version = 0; version < MOVES_A_GAME; version++) {
    const playerID = String(version % 2);
    const payload = { type: "play", args: [version % 6], playerID, credentials: credentials[version % 2] };
    const sent = performance.now();
    socket.emit("update", { type: "MAKE_MOVE", payload }, version, matchID, playerID);
    const state = await answer(socket, "update");
    if (state._stateID !== version + 1) throw new Error("The move was not made.");
    waits.push(performance.now() - sent);
  }
}

async function main() {
  const each = Math.ceil(moves / lanes / MOVES_A_GAME);
  const seated = [];
  for (let lane = 0; lane < lanes; lane++) seated.push(await Promise.all(Array.from({ length: each }, seat)));
  const waits = [];
  const began = performance.now();
  await Promise.all(
    seated.map(async (games) => {
      for (const game of games) await play(game, waits);
    }),
  );
  const seconds = (performance.now() - began) / 1000;
  waits.sort((a, b) => a - b);
  console.log(waits.length / seconds, waits[Math.floor(waits.length * 0.99)]);
  process.exit(0);
}

main();
