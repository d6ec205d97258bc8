// A knockout's bracket, place by place, with the places that nobody has reached yet.

/** @import { Match, Tournament } from "../../net/tournaments.js" */

/**
 * @typedef {object} Place
 * @property {number} round
 * @property {number} position
 * @property {(string | null)[]} players Two, each null until known. A bye has one.
 * @property {string | null} winner Who goes on from here.
 * @property {boolean} bye
 * @property {Match} [match]
 */

/** @type {(place: {round: number, position: number}) => string} */
export const placeKey = ({ round, position }) => `${round}/${position}`;

export class Tree {
  #matches;
  #byes;
  #entrants;

  /** @param {Tournament} tournament */
  constructor(tournament) {
    this.tournament = tournament;
    this.#matches = new Map(tournament.matches.map((it) => [placeKey(it), it]));
    this.#byes = new Map(tournament.byes.map((it) => [placeKey(it), it.player]));
    this.#entrants = new Map(tournament.standings.map((it) => [it.player, it]));
  }

  /** @param {string | null | undefined} player */
  entrant(player) {
    return this.#entrants.get(player ?? "");
  }

  /** @param {string | null | undefined} player */
  name(player) {
    return this.entrant(player)?.name ?? "";
  }

  /** @param {number} round */
  positions(round) {
    return 2 ** (this.tournament.rounds - round);
  }

  /**
   * @param {number} round
   * @param {number} position
   * @returns {Place}
   */
  at(round, position) {
    const key = placeKey({ round, position });
    const [match, bye] = [this.#matches.get(key), this.#byes.get(key)];
    if (match) return { round, position, players: match.players, winner: match.winner, bye: false, match };
    if (bye) return { round, position, players: [bye], winner: bye, bye: true };
    const players = [0, 1].map((side) => {
      const from = placeKey({ round: round - 1, position: 2 * position + side });
      return this.#matches.get(from)?.winner ?? this.#byes.get(from) ?? null;
    });
    return { round, position, players, winner: null, bye: false };
  }

  /**
   * The place whose winner takes one side of this one, which is not in the first round.
   * @param {Place} place
   * @param {number} side
   */
  before({ round, position }, side) {
    return this.at(round - 1, 2 * position + side);
  }

  /**
   * A player's places, from the first round to where they now stand or fell.
   * @param {string | null | undefined} player
   */
  path(player) {
    const { matches, byes, rounds } = this.tournament;
    const first =
      byes.find((it) => it.player === player) ?? matches.find((it) => it.players.includes(player ?? ""));
    if (!first) return [];
    const places = [this.at(first.round, first.position)];
    for (let last = places[0]; last.winner === player && last.round < rounds;) {
      last = this.at(last.round + 1, last.position >> 1);
      places.push(last);
    }
    return places;
  }
}
