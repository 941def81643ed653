/** A game just before a roll or a move. Players count from 1, and arrays are in seat order. See README.md. */
export interface Moment {
  /** For each player, each piece's progress: 0 is the yard and 1 the start. Empty for a player who has left. */
  position: readonly (readonly number[])[];
  /** Who rolls or moves next. */
  player: number;
  /** The dice that are still unplayed. */
  dice?: readonly number[];
  /** The bonus that is due now. */
  bonus?: number;
  /** This turn's rolls in a row that showed a 6. */
  sixes?: number;
  /** Whether the roll in play has earned another. */
  extra_roll?: boolean | 0 | 1;
  /** Each player's captures so far. */
  captured?: readonly number[];
  /** The rounds that are over. */
  rounds?: number;
  /** Who began the game. */
  first_player?: number;
  /** Each player's place, or 0 while playing. */
  finished?: readonly number[];
  /** All players' rolls so far. */
  rolls?: number;
  /** Whether a pass leads here, and not a move. */
  pass?: boolean;
}

export type Level = {{ bot.levels | map(attribute="name") | map("tojson") | join(" | ") }};

/** `mistakes` is the share of choices made at random, and `win_rate` the share of games that it was measured to win. */
export const levels: readonly { name: Level; mistakes: number; win_rate: number; low: number; high: number }[];

/** Every setting, as `ludosim moves --batch` reads them. */
export const rules: Readonly<Record<string, unknown>>;

/** Each player's chance of winning, in seat order. Partners share theirs. */
export function chances(moment: Moment): number[];

/** The index of the move to play, given the moment that each leads to. With no level, it makes no mistakes. */
export function choose(player: number, afterEachMove: readonly Moment[], level?: Level, random?: () => number): number;
