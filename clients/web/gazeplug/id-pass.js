// @ts-check
// Draws a three.js scene's ids and a thumbnail into small targets, and reads them back without waiting.
// The renderer and the scene are left as they were.

import { IdMaterials } from "./id-materials.js";

/** @import * as Three from "three" */
/** @import { Drawable, Library } from "./id-materials.js" */
/** @import { Picture } from "./pictures.js" */
/** @typedef {{id: number, perInstance: boolean}} Paint */

const CALLBACKS = ["onBeforeRender", "onAfterRender"];
const THUMBNAIL_SHRINK = 2; // of the ids' size

export class IdPass {
  #three;
  #renderer;
  #materials;
  #ids;
  #thumbnail;
  #quad;
  /** @type {Three.FramebufferTexture | null} */ #frame = null;

  /** @param {Library} three @param {Three.WebGLRenderer} renderer */
  constructor(three, renderer) {
    this.#three = three;
    this.#renderer = renderer;
    this.#materials = new IdMaterials(three);
    this.#ids = new three.WebGLRenderTarget(1, 1);
    this.#thumbnail = new three.WebGLRenderTarget(1, 1, { depthBuffer: false });
    const copier = new three.ShaderMaterial({
      uniforms: { frame: { value: null } },
      vertexShader: "varying vec2 at; void main() { at = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }",
      fragmentShader: "uniform sampler2D frame; varying vec2 at; void main() { gl_FragColor = texture2D(frame, at); }",
      blending: three.NoBlending,
    });
    this.#quad = new three.Mesh(new three.PlaneGeometry(2, 2), copier);
    this.#quad.frustumCulled = false;
  }

  /**
   * Call it while the canvas still holds this frame's picture.
   * @param {[Three.Object3D, Three.Camera][]} views Each is drawn over those before it.
   * @param {(object: Three.Object3D) => Paint | undefined} paintOf What has none of its own takes its parent's.
   * @param {{width: number, height: number, scale: number}} size Of the ids. `scale` is their pixels to a CSS pixel.
   * @returns {Promise<Picture[]>} The ids and the thumbnail.
   */
  run(views, paintOf, { width, height, scale }) {
    const renderer = this.#renderer;
    const restore = this.#borrowRenderer();
    try {
      this.#thumbnail.setSize(Math.ceil(width / THUMBNAIL_SHRINK), Math.ceil(height / THUMBNAIL_SHRINK));
      this.#drawThumbnail(views[0][1]);
      this.#ids.setSize(width, height);
      this.#materials.scale = scale;
      this.#materials.height = height;
      renderer.setRenderTarget(this.#ids);
      views.forEach(([scene, camera], at) => {
        renderer.clear(at === 0, true, false);
        this.#drawIds(scene, camera, paintOf);
      });
      return Promise.all([this.#read(this.#ids), this.#read(this.#thumbnail)]);
    } finally {
      restore();
    }
  }

  dispose() {
    const owned = [this.#materials, this.#ids, this.#thumbnail, this.#frame, this.#quad.geometry, this.#quad.material];
    for (const each of owned) each?.dispose();
  }

  /** Gives a function that puts its settings back. */
  #borrowRenderer() {
    const renderer = this.#renderer;
    const target = renderer.getRenderTarget();
    const colour = renderer.getClearColor(new this.#three.Color());
    const alpha = renderer.getClearAlpha();
    const counts = { ...renderer.info.render, frame: undefined };
    const undo = [
      override(renderer, { autoClear: false }),
      override(renderer.shadowMap, { autoUpdate: false, needsUpdate: false }),
      override(renderer.xr, { enabled: false }),
    ];
    renderer.setClearColor(0, 0);
    return () => {
      for (const each of undo) each();
      renderer.setRenderTarget(target);
      renderer.setClearColor(colour, alpha);
      Object.assign(renderer.info.render, counts, { frame: renderer.info.render.frame });
    };
  }

  /** @param {Three.Camera} camera Any will do. */
  #drawThumbnail(camera) {
    const { FramebufferTexture, LinearFilter } = this.#three;
    const renderer = this.#renderer;
    const { width, height } = renderer.domElement;
    if (this.#frame?.image.width !== width || this.#frame.image.height !== height) {
      this.#frame?.dispose();
      this.#frame = new FramebufferTexture(width, height);
      this.#frame.minFilter = LinearFilter;
    }
    renderer.setRenderTarget(null);
    renderer.copyFramebufferToTexture(this.#frame);
    this.#quad.material.uniforms.frame.value = this.#frame;
    this.#quad.layers.mask = camera.layers.mask;
    renderer.setRenderTarget(this.#thumbnail);
    renderer.render(this.#quad, camera);
  }

  /**
   * @param {Three.Object3D} scene
   * @param {Three.Camera} camera
   * @param {(object: Three.Object3D) => Paint | undefined} paintOf
   */
  #drawIds(scene, camera, paintOf) {
    const { draws } = this.#materials;
    // The game has just drawn this scene, so its matrices are up to date.
    const undo = [override(scene, { background: null, overrideMaterial: null, matrixWorldAutoUpdate: false })];
    /** @param {Three.Object3D} node @param {number} inherited */
    const swap = (node, inherited) => {
      const object = /** @type {Drawable} */ (node);
      const paint = paintOf(object);
      const id = paint?.id ?? inherited;
      // The game's callbacks expect its own materials, and must not run twice a frame.
      for (const name of CALLBACKS) if (Object.hasOwn(object, name)) undo.push(override(object, { [name]: () => {} }));
      if (object.material) {
        const draw = { object, material: object.material, id, perInstance: paint?.perInstance ?? false };
        draws.set(object, draw);
        /** @type {Three.Mesh} */ (object).material = this.#materials.standInFor(draw);
      }
      for (const child of object.children) if (child.visible) swap(child, id);
    };
    try {
      swap(scene, 0);
      this.#renderer.render(scene, camera);
    } finally {
      for (const { object, material } of draws.values()) /** @type {Three.Mesh} */ (object).material = material;
      for (const each of undo) each();
      this.#materials.finish();
    }
  }

  /** @param {Three.WebGLRenderTarget} target @returns {Promise<Picture>} */
  async #read(target) {
    const { width, height } = target;
    const bytes = new Uint8Array(4 * width * height);
    await this.#renderer.readRenderTargetPixelsAsync(target, 0, 0, width, height, bytes);
    return { width, height, pixels: new Uint32Array(bytes.buffer) };
  }
}

/** Set some properties. Gives a function that puts them back. @param {Record<string, any>} object @param {object} values */
function override(object, values) {
  const before = Object.fromEntries(Object.keys(values).map((name) => [name, object[name]]));
  Object.assign(object, values);
  return () => Object.assign(object, before);
}
