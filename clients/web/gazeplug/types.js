// @ts-check
// The types that the modules share. Positions are CSS pixels from the viewport's top left.

/** @typedef {[number, number]} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {string | number} Key What the service calls an object. */
/**
 * @typedef {"connecting" | "no service" | "not responding" | "not allowed" | "not calibrated" | "no eye"
 *   | "place unknown" | "inactive" | "calibrating" | "ready"} Condition
 */
/** @typedef {{phase: string, message: string, target: Point | null, closing: number}} CalibrationStep */
/** @typedef {{pointer: boolean, needs_calibration: boolean, recording: boolean, token?: string}} Welcome */

/**
 * Of an object. The protocol's page describes them.
 * @typedef {object} Settings
 * @property {number | string} [dwell]
 * @property {number | string} [repeat]
 * @property {number | string} [certainty]
 * @property {boolean} [wakes]
 * @property {boolean} [rests]
 * @property {boolean} [background]
 * @property {string[]} [tags]
 * @property {Record<string, number | boolean>} [properties]
 * @property {string} [name]
 */

/**
 * An answer of the service.
 * @typedef {object} Focus
 * @property {Point | null} point
 * @property {Point | null} anchor
 * @property {Point | null} ring
 * @property {number} confidence
 * @property {number} progress
 * @property {number} degree
 * @property {"looking" | "away" | "absent"} presence
 * @property {Condition} condition
 * @property {string} status
 * @property {boolean} resting
 * @property {{kind: string, target: Key | null, anchor?: Point | null}[]} events
 * @property {{target: Key, point: Point, box: number[], line_start: Point | null, colour: number[]}[]} markers
 * @property {[Key, number][]} candidates
 * @property {[Key, number][]} [importance]
 * @property {boolean} wants_shapes
 * @property {CalibrationStep} [calibration]
 * @property {string} [warning]
 */

/**
 * A thing of the game's, or a part of one, that gaze can choose.
 * @typedef {object} Target
 * @property {any} thing
 * @property {string | number} [part]
 * @property {Key} key The one that it gets unless that is taken.
 * @property {string} [name] For reports and warnings.
 * @property {Settings} settings Frozen if they are replaced rather than changed.
 * @property {() => boolean} isUsable Whether it is shown and enabled now.
 * @property {(anchor: Point) => Point | null} reach Where a click at the anchor reaches it now, if it does.
 */

/**
 * A shape of the protocol. Without a target it only hides.
 * @typedef {{target: Target | null, shape: unknown[], box: Box}} Row
 */

/**
 * Things that a game draws on a canvas.
 * @typedef {object} Layer
 * @property {Element} canvas
 * @property {(canvas: import("./region.js").Region, gaze: Point) => Drawn} scan
 * @property {(point: Point) => Target | null} targetAt
 * @property {(key: Key) => Target | null} [find] A target that the service was told nothing of.
 * @property {(thing: unknown, part?: string | number) => Target | null} [targetOf] The same, by its thing.
 * @property {() => ArrayBuffer[]} [withdraw] The binary messages that take its pixels back.
 * @property {boolean} [hasNews] Whether it should be scanned at once.
 */
/** @typedef {{rows: Row[], targets?: Target[], buffers?: ArrayBuffer[]}} Drawn `targets` are those without a row. */

export {};
