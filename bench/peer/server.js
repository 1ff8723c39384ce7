// Usage: node server.js PORT [FOLDER]. With a folder, matches go to boardgame.io's FlatFile store.
const { Server, FlatFile, SocketIO } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const [port, folder] = process.argv.slice(2);
const COLORS = ["red", "yellow", "green", "blue"];
const FACES = [..."0123456789123456789", "skip", "skip", "reverse", "reverse", "draw2", "draw2"];
const DECK = [...COLORS.flatMap((color) => FACES.map((face) => `${color}-${face}`)), ...Array(8).fill("wild")];

const fits = (G, card) => card === "wild" || card.startsWith(G.color) || card.split("-")[1] === G.top.split("-")[1];

function take(G, random, seat, count) {
  if (G.pile.length < count) G.pile.unshift(...random.Shuffle(G.discards.splice(0)));
  G.hands[seat].push(...G.pile.splice(-count));
}

function play({ G, ctx, playerID, events, random }, card) {
  const hand = G.hands[playerID];
  if (!hand.includes(card) || !fits(G, card)) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.discards.push(G.top);
  const [color, face] = card.split("-");
  Object.assign(G, { top: card, color: face ? color : "red" });
  if (face === "reverse") G.direction *= -1;
  if (face === "draw2") take(G, random, seatAfter(G, ctx, 1), 2);
  events.endTurn({ next: seatAfter(G, ctx, face === "skip" || face === "draw2" ? 2 : 1) });
}

function draw({ G, ctx, playerID, events, random }) {
  take(G, random, playerID, 1);
  events.endTurn({ next: seatAfter(G, ctx, 1) });
}

const seatAfter = (G, ctx, steps) => String((Number(ctx.currentPlayer) + steps * G.direction + 8) % 4);

const game = {
  name: "uno",
  disableUndo: true,
  setup({ random }) {
    const pile = random.Shuffle(DECK);
    const hands = [0, 1, 2, 3].map(() => pile.splice(-7));
    return { pile, hands, discards: [], top: "red-0", color: "red", direction: 1 };
  },
  moves: { play: { move: play, client: false }, draw: { move: draw, client: false } },
  endIf: ({ G }) => G.hands.some((hand) => !hand.length),
  playerView: ({ G, playerID }) => ({
    hand: G.hands[playerID],
    playable: G.hands[playerID].filter((card) => fits(G, card)),
    counts: G.hands.map((hand) => hand.length),
    top: G.top,
    color: G.color,
    direction: G.direction,
  }),
};

// A table that waits for its turn in the benchmark answers no pings.
const transport = new SocketIO({ socketOpts: { pingInterval: 3_600_000 } });

const server = Server({ games: [game], origins: false, transport, db: folder && new FlatFile({ dir: folder }) });

server.run({ port: { port: Number(port), host: "127.0.0.1" } }).then(() => {
  // Every two minutes FlatFile's store reads all its files, and dies on one that is being written.
  if (folder) require("node-persist").stopExpiredKeysInterval();
});
