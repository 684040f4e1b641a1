// @ts-check
// What the service has been told of the targets, under which keys.

/** @import { Key, Settings, Target } from "./types.js" */
/**
 * @typedef {object} Entry
 * @property {Target} target
 * @property {Key} key
 * @property {Settings | null} settings
 * @property {string} text
 * @property {string} [properties]
 * @property {boolean} isRefused
 */

export class Registry {
  /** @type {Map<Target, Entry>} */ #byTarget = new Map();
  /** @type {Map<Key, Entry>} */ #byKey = new Map();

  /**
   * Make these the only targets.
   * @param {Set<Target>} targets @returns {[Key, Settings | null][]} The protocol's `objects`.
   */
  sync(targets) {
    /** @type {[Key, Settings | null][]} */ const changes = [];
    for (const { target, key } of this.#byKey.values()) {
      if (targets.has(target)) continue;
      this.#byTarget.delete(target);
      this.#byKey.delete(key);
      changes.push([key, null]);
    }
    for (const target of targets) {
      const entry = this.#byTarget.get(target) ?? this.#enter(target);
      if (entry.settings === target.settings && Object.isFrozen(entry.settings)) continue;
      const change = update(entry);
      if (change) changes.push([entry.key, change]);
    }
    return changes;
  }

  /** @param {Target | null} target */
  keyOf(target) {
    return (target && this.#byTarget.get(target)?.key) ?? null;
  }

  /** @param {unknown} thing @param {string | number} [part] */
  targetOf(thing, part) {
    return [...this.#byTarget.keys()].find((target) => target.thing === thing && target.part === part);
  }

  /** @param {Key} key */
  has(key) {
    return this.#byKey.has(key);
  }

  /** The target of a key, unless the service has refused it. @param {Key | null} key */
  find(key) {
    const entry = key === null ? null : this.#byKey.get(key);
    return entry && !entry.isRefused ? entry.target : null;
  }

  /** The service has refused a key's settings. Gives its target. @param {Key} key */
  refuse(key) {
    const entry = this.#byKey.get(key);
    if (entry) entry.isRefused = true;
    return entry?.target;
  }

  clear() {
    this.#byTarget.clear();
    this.#byKey.clear();
  }

  /** @param {Target} target */
  #enter(target) {
    let key = target.key;
    for (let count = 2; this.#byKey.has(key); count++) key = `${target.key}~${count}`;
    /** @type {Entry} */ const entry = { target, key, settings: null, text: "", isRefused: false };
    this.#byTarget.set(target, entry);
    this.#byKey.set(key, entry);
    return entry;
  }
}

/**
 * What the service must be told of a target, if anything. New settings restart its dwell, and new properties do not.
 * @param {Entry} entry @returns {Settings | null}
 */
function update(entry) {
  const { name = entry.target.name, properties: given, ...rest } = entry.target.settings;
  const settings = withNever(flattened(rest));
  const properties = given && flattened(given);
  const text = JSON.stringify(settings);
  const propertiesText = JSON.stringify(properties);
  const isSame = text === entry.text;
  const hasSameProperties = propertiesText === entry.properties;
  entry.settings = entry.target.settings;
  entry.text = text;
  entry.properties = propertiesText;
  if (isSame && hasSameProperties) return null;
  if (isSame && properties && !entry.isRefused) return { properties };
  entry.isRefused = false;
  return { ...settings, properties, name: String(name ?? "") };
}

/**
 * A game's object that was given by mistake may not suit JSON. As text it reaches the service, which says what is wrong.
 * @template {object} T @param {T} fields @returns {T}
 */
function flattened(fields) {
  /** @param {unknown} value */
  const plain = (value) => (Object(value) === value || typeof value === "bigint" ? `<${typeof value}>` : value);
  const entries = Object.entries(fields).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map(plain) : plain(value),
  ]);
  return Object.fromEntries(entries);
}

/**
 * JSON would turn a number that is not finite into null, which means the default.
 * @template {object} T @param {T} settings @returns {T}
 */
export function withNever(settings) {
  const written = Object.entries(settings).map(([name, value]) => {
    if (typeof value !== "number" || Number.isFinite(value)) return [name, value];
    if (value !== Infinity) return [name, String(value)];
    return [name, name === "repeat" ? undefined : "never"];
  });
  return Object.fromEntries(written);
}
