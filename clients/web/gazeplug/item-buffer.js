// @ts-check
// The item buffer for three.js: which object is at each pixel, as the scene's own geometry draws it.

import { isInScene } from "./boxes.js";
import { pictureBox } from "./canvas.js";
import { hasArea } from "./geometry.js";
import { IdPass } from "./id-pass.js";
import { labelOf } from "./naming.js";
import { idsNear, message, noIds, pixelAt } from "./pictures.js";

/** @import * as Three from "three" */
/** @import { Gaze } from "../gazeplug.js" */
/** @import { Library } from "./id-materials.js" */
/** @import { Picture } from "./pictures.js" */
/** @import { Region } from "./region.js" */
/** @import { Key, Layer, Point, Settings, Target } from "./types.js" */
/**
 * @typedef {object} Mark
 * @property {Three.Object3D} object
 * @property {number} id
 * @property {number} count
 * @property {boolean} perInstance
 * @property {Settings} settings
 * @property {Target[]} targets
 */

const PERIOD_MS = 90;
const STALE_MS = 1500; // after which ids that were not drawn again are withdrawn
const ROWS = 240; // of ids over the viewport's shorter side
const LAST_ID = 2 ** 23 - 1;
const MOST_DESCRIBED = 3000; // objects with a name or settings; past that, those nearest to the gaze
/** @type {WeakSet<Gaze>} */ const served = new WeakSet();

/** @implements {Layer} */
export class ItemBuffer {
  /** Whether there are ids that the service has not had. */
  hasNews = false;

  #gaze;
  #pass;
  #detach;
  /** @type {Map<Three.Object3D, Mark>} */ #marks = new Map();
  /** By their first id. @type {Map<number, Mark>} */ #byId = new Map();
  /** Those that have an id for each instance. @type {Set<Mark>} */ #instanced = new Set();
  /** @type {{ids: Picture, thumbnail: Picture} | null} */ #latest = null;
  /** @type {Region | null} */ #region = null;
  /** @type {Target[]} */ #described = [];
  #nextId = 1;
  #drawnAt = -Infinity;
  #calledAt = -Infinity;
  #isReading = false;
  #isSent = false;

  /** @param {Gaze} gaze @param {Library} three The whole module. @param {Three.WebGLRenderer} renderer */
  constructor(gaze, three, renderer) {
    if (!three?.ShaderLib || !renderer?.readRenderTargetPixelsAsync) {
      throw new TypeError("gazeplug: ItemBuffer needs the Gaze, the module of a recent three.js, and a WebGLRenderer.");
    }
    if (served.has(gaze)) throw new Error("gazeplug: This Gaze has an ItemBuffer already. Close that first.");
    served.add(gaze);
    this.canvas = renderer.domElement;
    this.#gaze = gaze;
    this.#pass = new IdPass(three, renderer);
    this.#detach = gaze.addLayer(this);
  }

  /**
   * Mark an object and all below it. Each instance of an instanced or batched mesh is a part. What is not marked only hides.
   * @param {Three.Object3D} object @param {Settings} [settings]
   */
  add(object, settings = {}) {
    if (!object?.isObject3D)
      throw new TypeError(`gazeplug: ItemBuffer.add was given ${object}, which is no three.js object.`);
    const { instanceMatrix, maxInstanceCount } = /** @type {Partial<Three.InstancedMesh & Three.BatchedMesh>} */ (object);
    const instances = instanceMatrix?.count ?? maxInstanceCount;
    const count = instances ?? 1;
    const id = this.#marks.get(object)?.id ?? this.#allocate(count);
    this.remove(object);
    this.#register({ object, id, count, perInstance: instances !== undefined, settings: { ...settings }, targets: [] });
  }

  /** @param {Three.Object3D} object */
  remove(object) {
    const mark = this.#marks.get(object);
    if (!mark) return;
    this.#marks.delete(object);
    this.#byId.delete(mark.id);
    this.#instanced.delete(mark);
  }

  /**
   * Call it in every animation frame, straight after rendering to the canvas. It draws about ten times a second.
   * @param {Three.Object3D} scene @param {Three.Camera} camera
   * @param {[Three.Object3D, Three.Camera][]} overlays Scenes that are drawn over it, such as a HUD.
   */
  update(scene, camera, ...overlays) {
    this.#calledAt = performance.now();
    const isWanted = this.#gaze.focus && this.#gaze.condition !== "inactive";
    if (!isWanted || this.#isReading || this.#calledAt < this.#drawnAt + PERIOD_MS) return;
    const area = pictureBox(this.canvas);
    if (!hasArea(area)) return;
    const scale = ROWS / Math.max(Math.min(innerWidth, innerHeight), Math.min(area.width, area.height), ROWS);
    const size = { width: Math.ceil(area.width * scale), height: Math.ceil(area.height * scale), scale };
    const drawnAt = this.#calledAt;
    const reading = this.#pass.run([[scene, camera], ...overlays], (object) => this.#marks.get(object), size);
    this.#drawnAt = drawnAt;
    this.#isReading = true;
    reading
      .then(([ids, thumbnail]) => {
        this.#latest = this.#drawnAt === drawnAt ? { ids, thumbnail } : null;
        this.hasNews = true;
      })
      .catch(() => (this.#latest = null)) // the context was lost
      .finally(() => (this.#isReading = false));
  }

  close() {
    served.delete(this.#gaze);
    this.#detach();
    this.#pass.dispose();
  }

  // What follows is for the client.

  /** @param {Region} region @param {Point} gaze */
  scan(region, gaze) {
    if (!this.#latest || performance.now() > this.#calledAt + STALE_MS) return { rows: [], buffers: this.withdraw() };
    this.#region = region;
    if (!this.hasNews) return { rows: [], targets: this.#described.filter((target) => target.isUsable()) };
    const area = pictureBox(this.canvas);
    this.hasNews = false;
    this.#isSent = true;
    this.#described = this.#toDescribe(this.#latest.ids, pixelAt(this.#latest.ids, area, gaze));
    const buffers = [message("IDS4", this.#latest.ids, area), message("RGBA", this.#latest.thumbnail, area)];
    return { rows: [], targets: this.#described, buffers };
  }

  withdraw() {
    const wasSent = this.#isSent;
    this.#isSent = false;
    this.hasNews = false;
    this.#latest = null;
    return wasSent ? [noIds()] : [];
  }

  /** @param {Point} point */
  targetAt(point) {
    if (!this.#latest) return null;
    const { ids } = this.#latest;
    const [column, row] = pixelAt(ids, pictureBox(this.canvas), point);
    return this.find(ids.pixels[row * ids.width + column]);
  }

  /** @param {any} thing @param {string | number} [part] */
  targetOf(thing, part = 0) {
    const mark = this.#marks.get(thing);
    return mark && Number(part) < mark.count ? this.find(mark.id + Number(part)) : null;
  }

  /** @param {Key} id */
  find(id) {
    const mark = typeof id === "number" && this.#markOf(id);
    return mark ? (mark.targets[id - mark.id] ??= this.#target(mark, id)) : null;
  }

  /** @param {number} id */
  #markOf(id) {
    const first = this.#byId.get(id);
    if (first) return first;
    for (const mark of this.#instanced) if (id > mark.id && id < mark.id + mark.count) return mark;
    return null;
  }

  /** @param {Mark} mark @param {number} id @returns {Target} */
  #target(mark, id) {
    const part = mark.perInstance ? id - mark.id : undefined;
    const { name = labelOf(mark.object), ...settings } = mark.settings;
    return {
      thing: mark.object,
      part,
      key: id,
      name: name && mark.perInstance ? `${name} ${part}` : name,
      settings: Object.freeze(settings),
      isUsable: () => this.#marks.get(mark.object) === mark && isInScene(mark.object),
      reach: (anchor) => this.#region?.reach(anchor, () => true) ?? null,
    };
  }

  /** The visible targets that have a name or settings. @param {Picture} ids @param {Point} gaze A pixel of them. */
  #toDescribe(ids, gaze) {
    const hasDescription = (/** @type {number} */ id) => {
      const mark = this.#markOf(id);
      return mark && (mark.object.name || Object.keys(mark.settings).length);
    };
    for (let reach = Math.max(ids.width, ids.height); ; reach >>= 1) {
      const described = [...idsNear(ids, gaze, reach)].filter(hasDescription);
      if (described.length <= MOST_DESCRIBED) return described.flatMap((id) => this.find(id) ?? []);
    }
  }

  /** @param {Mark} mark */
  #register(mark) {
    this.#marks.set(mark.object, mark);
    this.#byId.set(mark.id, mark);
    if (mark.perInstance) this.#instanced.add(mark);
  }

  /**
   * Ids are not used again, since an answer may be on its way. When they run out, all are given afresh.
   * @param {number} count
   */
  #allocate(count) {
    if (this.#nextId + count > LAST_ID) {
      const marks = [...this.#marks.values()];
      if (marks.reduce((sum, mark) => sum + mark.count, count) >= LAST_ID) {
        throw new RangeError(`gazeplug: An ItemBuffer holds fewer than ${LAST_ID} objects and instances.`);
      }
      this.#nextId = 1;
      this.#latest = null;
      this.#drawnAt = -Infinity;
      for (const mark of marks) this.remove(mark.object);
      for (const mark of marks) this.#register({ ...mark, id: this.#allocate(mark.count), targets: [] });
    }
    this.#nextId += count;
    return this.#nextId - count;
  }
}
