// A Ludo opponent for {{ title }}, exported by ludosim {{ version }}. README.md says how to use it and port it.
// The network's arithmetic is in whole numbers, so a port can match it exactly. `>>` rounds down, also below 0.

const BOT = exported(); // as in bot.json
export const { rules, levels } = BOT;
const { board, network } = BOT;
const PLAYERS = BOT.seats.length;
const SIDES = rules.teams ? PLAYERS / 2 : PLAYERS; // a player's side is their number, from 0, modulo this
const ROW = network.first_rows;
const WIDTH = network.towers * network.units;
const WEIGHTS = Int16Array.from(network.weights.flat());

const YARD = 0, START = 1;
const FULL = 32767; // the largest amount
const CERTAIN = 2 ** 30; // a chance of 1
const WIDEST = 13 * 4096; // the largest lead in strength that a choice minds
const PASSING_COSTS = 40; // of strength
const FINISHERS_MERIT = 2 ** 30, SCORERS_MERIT = 2 ** 10;
const ZONES = 6, GAPS = 31, NO_GAP = GAPS - 1, FARTHEST = 31, MOST_BEHIND = 12, HORIZON = 250;
const FIELDS = new Set(
  "position player dice bonus sixes extra_roll captured rounds first_player finished rolls pass".split(" "),
);

/** Each player's chance of winning, in seat order. Partners share theirs. */
export function chances(moment) {
  const now = read(moment, "moment");
  const done = now.sideIsDone.flatMap((isDone, side) => (isDone ? [now.finished[side]] : []));
  if (done.length > 1 && done.filter((place) => place === 1).length !== 1) {
    throw new RangeError("moment.finished must say who came first, since several have finished.");
  }
  const ratings = rate(now);
  const merit = Math.max(...ratings.map((each) => each.merit));
  const strongest = Math.max(...ratings.filter((each) => each.merit === merit).map((each) => each.strength));
  const shares = ratings.map((each) => (each.merit === merit ? odds(strongest - each.strength) >> 3 : 0));
  return now.position.map((_, player) => Math.floor((shares[player % SIDES] / sum(shares)) * CERTAIN) / CERTAIN);
}

/** The index of the move to play, given the moment that each leads to. With no level, it makes no mistakes. */
export function choose(player, afterEachMove, level, random = Math.random) {
  const side = (whole(player, 1, PLAYERS, "player") - 1) % SIDES;
  const mistakes = level == null ? 0 : levelNamed(level).mistakes;
  if (!Array.isArray(afterEachMove)) throw new TypeError("afterEachMove must be an array of moments.");
  const afters = afterEachMove.map((moment, index) => read(moment, `afterEachMove[${index}]`));
  const moves = afters.map((_, index) => index).filter((index) => !afters[index].pass);
  if (!moves.length) throw new RangeError("afterEachMove has no move. A roll with none needs no choice.");

  // In a game that drags on, it stops passing, and later plays one roll in eight at random.
  const { rolls } = afters[0];
  const mayPass = network.passes && rolls <= network.patience;
  const breaksStall = rolls > 2 * network.patience && (((rolls * 40503) >> 11) & 31) < 4;
  if (breaksStall || (mistakes > 0 && random() < mistakes)) return moves[Math.floor(random() * moves.length)];

  const passes = afters.map((_, index) => index).filter((index) => mayPass && afters[index].pass);
  const choices = [...moves, ...passes];
  if (choices.length === 1) return choices[0];
  const risks = choices.map((index) => risk(afters[index], side));
  return choices[risks.indexOf(Math.min(...risks))];
}

function levelNamed(name) {
  const level = levels.find((each) => each.name === name);
  if (level) return level;
  const names = levels.map((each) => JSON.stringify(each.name)).join(", ");
  const why = /look.?ahead/i.test(JSON.stringify(name)) ? " There is no look-ahead, which needs a rules engine." : "";
  throw new RangeError(`level must be one of ${names}, not ${JSON.stringify(name)}.${why}`);
}

// ---- Reading a moment. From here on, players count from 0.

function read(moment, name) {
  if (!moment || typeof moment !== "object") throw new TypeError(`${name} must be an object with position and player.`);
  for (const key of Object.keys(moment)) {
    if (!FIELDS.has(key)) throw new TypeError(`${name}.${key} is no field. They are ${[...FIELDS].join(", ")}.`);
  }
  const field = (key, most) => whole(moment[key] ?? 0, 0, most, name, key);
  const flag = (key) => moment[key] === true || (moment[key] !== false && field(key, 1) === 1);
  const perPlayer = (key, most) =>
    moment[key] == null || moment[key].length === 0
      ? board.starts.map(() => 0)
      : list(moment[key], PLAYERS, PLAYERS, name, key).map((each) => whole(each, 0, most, name, key));

  const position = list(moment.position, PLAYERS, PLAYERS, name, "position").map((group, player) => {
    const key = `position[${player}]`;
    if (Array.isArray(group) && !group.length) return []; // the player has left
    const pieces = list(group, rules.pieces, rules.pieces, name, key);
    return pieces.map((at) => whole(at, YARD, board.last, name, key)).sort((one, other) => one - other);
  });
  const dice = list(moment.dice ?? [], 0, 4, name, "dice").filter((face) => whole(face, 0, 6, name, "dice"));
  const home = position.map((group) => count(group, (at) => at >= board.home));
  const isDone = home.map((pieces, player) => pieces >= board.pieces_needed[player]);
  const staying = board.starts.slice(0, SIDES).map(() => []); // each side's players who have not left
  position.forEach((group, player) => group.length && staying[player % SIDES].push(player));
  return {
    position, home, isDone, staying,
    sideIsDone: staying.map((players) => players.length > 0 && players.every((player) => isDone[player])),
    mover: whole(moment.player, 1, PLAYERS, name, "player") - 1,
    dice: list(dice, 0, rules.dice === 2 && rules.doubles_play_bottoms ? 4 : rules.dice, name, "dice"),
    bonus: field("bonus", Math.max(rules.capture_bonus, rules.home_bonus)),
    sixes: field("sixes", Infinity),
    extraRoll: flag("extra_roll"),
    captured: perPlayer("captured", Infinity),
    rounds: field("rounds", rules.rounds || Infinity),
    firstPlayer: (field("first_player", PLAYERS) || 1) - 1,
    finished: perPlayer("finished", SIDES),
    rolls: field("rolls", Infinity),
    pass: flag("pass"),
  };
}

function whole(value, least, most, name, key) {
  if (Number.isInteger(value) && least <= value && value <= most) return value;
  const range = most === Infinity ? `${least} up` : `${least} to ${most}`;
  const field = key ? `${name}.${key}` : name;
  throw new RangeError(`${field} takes whole numbers from ${range}, not ${JSON.stringify(value)}.`);
}

function list(value, fewest, most, name, key) {
  if (Array.isArray(value) && fewest <= value.length && value.length <= most) return [...value];
  const length = fewest === most ? most : `at most ${most}`;
  throw new RangeError(`${name}.${key} must be an array of ${length}, not ${JSON.stringify(value)}.`);
}

// ---- From strengths to chances

/** Each side's merit, which is what the rules have settled and outweighs any strength, or else its strength. */
function rate(now) {
  const hunts = findHunts(now);
  return now.staying.map((players, side) => {
    if (now.sideIsDone[side]) return { merit: FINISHERS_MERIT - now.finished[side], strength: 0 };
    if (!players.length) return { merit: 0, strength: -CERTAIN };
    if (rules.rounds && now.rounds === rules.rounds) return { merit: SCORERS_MERIT + points(now, side), strength: 0 };
    return { merit: 0, strength: sum(players.map((player) => strength(inputs(now, player, hunts)))) };
  });
}

/** The odds against this side's taking the best place that is still to be had. */
function risk(after, side) {
  const ratings = rate(after);
  const own = ratings[side];
  const ownStrength = own.strength - (after.pass ? PASSING_COSTS : 0);
  let total = 0;
  ratings.forEach((rival, other) => {
    if (other === side || after.sideIsDone[other]) return;
    const lead = own.merit || rival.merit ? Math.sign(own.merit - rival.merit) * WIDEST : ownStrength - rival.strength;
    total += odds(clamp(lead, WIDEST) + WIDEST) >> 3;
  });
  return total;
}

/** CERTAIN times 2 to the power of minus `behind` / 4096, with a parabola between whole powers. */
function odds(behind) {
  const fraction = behind & 4095;
  const slope = 176056 - ((44984 * fraction) >> 12);
  return (CERTAIN - fraction * slope) >> Math.min(behind >> 12, 31);
}

/** The network: it adds up the picked rows and an amount of each scaled row, and weighs the sums that are above 0. */
function strength({ picks, amounts }) {
  const w = WEIGHTS, width = WIDTH, scaled = ROW.scaled, { imul } = Math;
  let total = 0, tower = 0;
  for (let unit = 0; unit < width; unit += 4) { // four at a time, for speed
    let a = 0, b = 0, c = 0, d = 0;
    for (let pick = 0; pick < picks.length; pick++) {
      const at = picks[pick] * width + unit;
      a += w[at]; b += w[at + 1]; c += w[at + 2]; d += w[at + 3];
    }
    for (let row = 0; row < amounts.length; row++) {
      const amount = amounts[row] | 0, at = (scaled + row) * width + unit;
      if (amount === 0) continue;
      a += imul(w[at], amount) >> 16; b += imul(w[at + 1], amount) >> 16;
      c += imul(w[at + 2], amount) >> 16; d += imul(w[at + 3], amount) >> 16;
    }
    tower += active(a) * w[unit] + active(b) * w[unit + 1] + active(c) * w[unit + 2] + active(d) * w[unit + 3];
    if ((unit + 4) % network.units === 0) {
      total += tower >> 10; // as a 32-bit integer
      tower = 0;
    }
  }
  return total;
}

/** A unit's sum as a 16-bit integer, if that is above 0. */
const active = (total) => Math.max((total << 16) >> 16, 0);

// ---- The network's inputs

/** Each piece that will soon pass an opposing one, and the gap between them. Pieces on one square hunt as one. */
function findHunts(now) {
  const hunts = [];
  const squares = now.position.map((group) => group.filter((at, rank) => onTrack(at) && at !== group[rank - 1]));
  for (let hunter = 0; hunter < PLAYERS; hunter++) {
    const die = now.position[hunter].includes(YARD) ? 6 : rules.six_counts;
    const lapMore = rules.locked_piece === "goes_round" && isLocked(now, hunter) ? board.lap : 0;
    for (let hunted = 0; hunted < PLAYERS; hunted++) {
      if (!areOpposed(hunter, hunted)) continue;
      const isLater = order(now, hunter) > order(now, hunted);
      for (const at of squares[hunted]) {
        const there = progressFor(hunter, hunted, at);
        if (there > board.lap) continue;
        const isPair = count(now.position[hunted], (each) => each === at) > 1;
        const isPrey = isExposed(at, isPair), isWall = isPair && board.allows_blockade[at];
        for (const origin of squares[hunter]) {
          const gap = there - origin - 1 + (there <= origin ? lapMore : 0);
          if (gap < 0 || gap >= FARTHEST) continue;
          const kind = gap >= 24 ? NO_GAP : 2 * (gap < 12 ? gap : 9 + (gap >> 2)) + (isLater ? 1 : 0);
          hunts.push({ hunter, origin, hunted, at, gap, kind, die, isLater, isPrey, isWall });
        }
      }
    }
  }
  return hunts;
}

/** The rows that a player picks, and the amounts of the scaled rows. */
function inputs(now, player, hunts) {
  const group = now.position[player], picks = [], hasWalls = rules.blockades !== "none";
  const hunters = hunts.filter((hunt) => hunt.hunted === player), own = hunts.filter((hunt) => hunt.hunter === player);
  let soonerLoss = 0, laterLoss = 0, lastingLoss = 0;
  for (let rank = 0; rank < 4; rank++) {
    const at = rank < group.length ? group[rank] : network.places - 1;
    picks.push(ROW.place + rank * network.places + at);
    if (!onTrack(at)) {
      picks.push(ROW.hunter, ROW.prey, ROW.behind);
      if (hasWalls) picks.push(ROW.wall);
      continue;
    }
    let hunter = NO_GAP, prey = NO_GAP, wall = NO_GAP, sooner = 0, later = 0, zone = 0;
    for (const hunt of hunters) {
      if (hunt.at !== at) continue;
      hunter = Math.min(hunter, hunt.kind);
      if (hunt.gap < hunt.die && hunt.isLater) later++;
      if (hunt.gap < hunt.die && !hunt.isLater) sooner++;
    }
    for (const hunt of group.indexOf(at) === rank ? own : []) {
      if (hunt.origin === at && hunt.isPrey) prey = Math.min(prey, hunt.kind);
      if (hunt.origin === at && hunt.isWall) wall = Math.min(wall, hunt.kind);
    }
    while (zone < ZONES - 1 && at > div(board.lap * (zone + 1), ZONES)) zone++;
    const exposed = isExposed(at, at === group[rank - 1] || at === group[rank + 1]);
    const { behind, isAimedAt } = lurkers(now, player, at);
    const cover = exposed ? zone : ZONES + (board.shelters[at] ? 0 : 1);
    const threat = isAimedAt ? 2 : exposed ? 0 : 1;
    picks.push(ROW.hunter + 1 + cover * GAPS + hunter, ROW.prey + 1 + zone * GAPS + prey);
    picks.push(ROW.behind + 1 + (behind * 3 + threat) * ZONES + zone);
    if (hasWalls) picks.push(ROW.wall + 1 + zone * GAPS + wall);
    if (exposed) {
      soonerLoss += (Math.min(sooner, 3) + (isAimedAt ? 1 : 0)) * at;
      laterLoss += Math.min(later, 3) * at;
    }
    lastingLoss += behind * at;
  }

  const unit = div(FULL, board.last), perPiece = div(unit, rules.pieces);
  const rival = Math.max(...now.position.map((each, other) => (areOpposed(other, player) ? sum(each) : 0)));
  const mark = rules.teams ? sum(now.position[(player + SIDES) % PLAYERS]) : rival;
  const { row, due, prize } = turn(now, player, own);
  const inYard = count(group, (at) => at === YARD);
  picks.push(row, ROW.standing + inYard * 10 + now.home[player] * 2 + (isLocked(now, player) ? 1 : 0));
  const amounts = [
    capped(soonerLoss, div(unit, 3)), capped(laterLoss, div(unit, 3)), capped(lastingLoss, div(unit, 4 * PLAYERS)),
    (sum(group) - mark) * perPiece, (2 * rival - board.last * rules.pieces) * perPiece,
    capped(due, div(FULL, 64)), prize ? prize * div(unit, 2) + div(FULL, 2) : 0,
  ];
  if (rules.rounds) amounts.push(...clock(now, player));
  return { picks, amounts };
}

/** The player's place in the order of play. For the mover: what is due, and the best piece that it surely takes. */
function turn(now, player, hunts) {
  if (player !== now.mover) return { row: ROW.turn + 48 + order(now, player), due: 0, prize: 0 };
  const face = now.dice[0] ?? 0;
  let prize = 0;
  for (const hunt of hunts) {
    const step = now.bonus || (face === 6 ? hunt.die : face);
    if (hunt.isPrey && hunt.gap + 1 === step) prize = Math.max(prize, hunt.at);
  }
  const due = sum(now.dice) + now.bonus;
  const sixes = rules.three_sixes === "allowed" ? 0 : Math.min(now.sixes, 2);
  const kind = sixes * 16 + Math.min(now.dice.length, 3) * 4 + (now.bonus ? 2 : 0) + (now.extraRoll && due ? 1 : 0);
  return { row: ROW.turn + kind, due, prize };
}

/** How near the last round is, and the lead in points, which weighs the more the nearer it is. */
function clock(now, player) {
  const hasPlayed = ((now.mover - now.firstPlayer + PLAYERS) % PLAYERS) + order(now, player) >= PLAYERS;
  const left = Math.max(rules.rounds - now.rounds - (hasPlayed ? 1 : 0), 0);
  const others = now.staying.map((_, side) => (areOpposed(side, player) ? points(now, side) : 0));
  const lead = points(now, player % SIDES) - Math.max(...others);
  const nearness = (turns) => Math.max(turns - left, 0) * div(FULL, turns);
  const within = (most, turns) => (left <= turns ? clamp(lead, most) * div(FULL, most) : 0);
  return [nearness(HORIZON), nearness(24), nearness(6), within(255, HORIZON), within(63, 10), within(15, 2)];
}

/** The opposing pieces that have yet to pass this one, in yards too, and whether one could enter onto it. */
function lurkers(now, player, at) {
  let behind = 0, isAimedAt = false;
  for (let other = 0; other < PLAYERS; other++) {
    const there = progressFor(other, player, at);
    if (!areOpposed(other, player) || there > board.lap || now.isDone[other]) continue;
    behind += count(now.position[other], (origin) => origin < there);
    if (there === START && now.position[other].includes(YARD)) isAimedAt = true;
  }
  return { behind: Math.min(behind, MOST_BEHIND), isAimedAt };
}

function points(now, side) {
  let total = 0;
  for (let player = side; player < PLAYERS; player += SIDES) {
    for (const at of now.position[player]) total += Math.max(at - START, 0);
    total += now.home[player] * rules.home_points + now.captured[player] * rules.capture_points;
  }
  return total;
}

/** The progress that `player` would have on the track square where `owner` has the progress `at`. */
const progressFor = (player, owner, at) =>
  ((board.starts[owner] - board.starts[player] + at - START + board.track) % board.track) + START;
const onTrack = (at) => START <= at && at <= board.lap;
const areOpposed = (one, other) => one % SIDES !== other % SIDES;
const order = (now, player) => (player - now.mover + PLAYERS) % PLAYERS;
const isLocked = (now, player) => rules.capture_to_finish && now.captured[player] === 0;
const isExposed = (at, isPair) => !board.shelters[at] && !(isPair && board.pair_protects[at]);

const div = (total, parts) => Math.floor(total / parts);
const capped = (total, unit) => Math.min(total, div(FULL, unit)) * unit;
const clamp = (value, most) => Math.max(-most, Math.min(value, most));
const sum = (values) => values.reduce((total, value) => total + value, 0);

function count(values, test) {
  let total = 0;
  for (let index = 0; index < values.length; index++) if (test(values[index])) total++;
  return total;
}

function exported() {
  return JSON.parse({{ data | tojson }});
}
