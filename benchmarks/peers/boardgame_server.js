// node boardgame_server.js memory|FOLDER PORT
const { FlatFile, Server } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const [store, port] = process.argv.slice(2);
const HAND = 6;

// Two seats with hidden hands: play a card, score it, draw another. The deck outlasts the load's games.
const cards = {
  name: "cards",
  disableUndo: true,
  setup: ({ random }) => {
    const deck = random.Shuffle(Array.from({ length: 108 }, (_, card) => card));
    return { players: { 0: deck.splice(0, HAND), 1: deck.splice(0, HAND) }, secret: deck, top: null, scores: [0, 0] };
  },
  playerView: ({ G, playerID }) => ({ top: G.top, scores: G.scores, hand: G.players[playerID] }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    play: ({ G, playerID }, place) => {
      const hand = G.players[playerID];
      if (!(place in hand)) return INVALID_MOVE;
      G.top = hand[place];
      G.scores[playerID] += G.top % 13;
      hand[place] = G.secret.pop();
    },
  },
};

const db = store === "memory" ? undefined : new FlatFile({ dir: store, logging: false });
const server = Server({ games: [cards], db, origins: false });
const listen = server.app.listen.bind(server.app);
server.app.listen = (number, ready) => listen(number, "127.0.0.1", ready);
server.run(Number(port));
