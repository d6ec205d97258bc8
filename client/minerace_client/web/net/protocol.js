// The shapes in protocol.md. Only the type checker reads this file.

/**
 * @typedef {{width: number, height: number, mines: number}} Size
 * @typedef {{id?: string, kind: string, target: number, played: number, over: boolean}} Series
 * @typedef {{id: number, seat: number | null, name: string, text: string, at: number, team?: boolean}} ChatLine
 * @typedef {{seat: number, n: number, invite: string | null, layout?: number[] | null}} You
 * @typedef {{game: string, seat: number, step: number}} Position After a seat's first `step` moves.
 * @typedef {{seq: number, room: Room, you: You | null, seats: Seat[], chat: ChatLine[]}} View
 * @typedef {{t: string, [field: string]: any}} Message
 * @typedef {{t: "reveal", cell: number} | {t: "chord", cell: number, flags?: number[]} | {t: "flag", cell: number, on: boolean} | {t: "undo"}} Move
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string} mode
 * @property {string} phase
 * @property {number} round
 * @property {number} width
 * @property {number} height
 * @property {number} mines
 * @property {string | null} preset
 * @property {boolean} no_guess
 * @property {boolean} listed
 * @property {string} spectators
 * @property {string} on_mine
 * @property {number} countdown_ms
 * @property {number} time_limit_ms
 * @property {boolean} locked
 * @property {Series | null} series
 * @property {number | null} host
 * @property {number} watchers
 * @property {boolean} rated
 * @property {{game: string | null, seat: number | null, code?: string} | null} challenge
 * @property {string | null} [day]
 * @property {boolean} known
 * @property {boolean} next_known
 * @property {number | null} start
 * @property {number | null} starts_at
 * @property {number | null} ends_at
 * @property {string | null} commitment
 * @property {string | null} seed
 * @property {string | null} game
 * @property {string | null} [ended] Why the round ended. This and `capacity` are missing on an older server.
 * @property {number} [capacity]
 * @property {boolean} [retry] The round is the last board again, as practice.
 * @property {string | null} [title] This and the next six are missing on an older server.
 * @property {number} [cutoff_ms]
 * @property {number} [auto_start_ms]
 * @property {string} [handicaps]
 * @property {number | null} [next_round_at]
 * @property {boolean} [held]
 * @property {number | null} [organiser]
 * @property {number} [teams]
 * @property {number[] | null} [team_scores]
 * @property {boolean} [instant] This and the next three are a solo room's.
 * @property {boolean} [next_instant]
 * @property {boolean} [chosen]
 * @property {Position | null} [from]
 * @property {string | null} [tournament]
 * @property {RoomMatch | null} [match]
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string | null} player
 * @property {string} name
 * @property {boolean} online
 * @property {string} status
 * @property {number} progress
 * @property {number | null} frozen_until
 * @property {number | null} time_ms
 * @property {number | null} rank
 * @property {boolean} assisted
 * @property {boolean} bot
 * @property {number | null} level
 * @property {boolean} ghost
 * @property {boolean} left
 * @property {boolean} ready
 * @property {number} score
 * @property {number | null} rating
 * @property {number | null} rating_change
 * @property {Uint8Array | null} cells
 * @property {string | null} [stopped] Why they did not clear. This and the next two are missing on an older server.
 * @property {{bots: boolean, time_ms: number} | null} [ranked]
 * @property {string | null} [unranked]
 * @property {number | null} [team] This and the next three are null where boards are not shared.
 * @property {number | null} [round_team]
 * @property {number | null} [opened]
 * @property {number | null} [last_cell]
 * @property {boolean} [sitting_out]
 * @property {number} [delay_ms] In the round that runs, or else in the next.
 * @property {number | null} [round_delay_ms] In the round on show.
 * @property {number | null} [opens_at] Only while its board is yet to open after a delay.
 * @property {Seat[]} [members] Not on the wire: a seat that stands for a team has them. See parts/teams/teams.js.
 */

/**
 * @typedef {object} RoomMatch The tournament's match that a room plays.
 * @property {string} title
 * @property {number} round
 * @property {number} rounds
 * @property {number} best_of
 * @property {number} no_show_ms
 * @property {number | null} next_at
 * @property {string | null} decided
 */

export {};
