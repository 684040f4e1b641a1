// @ts-check
// Materials that draw an id as a colour, in place of a game's own.

/** @import * as Three from "three" */
/** @typedef {typeof import("three")} Library */
/** @typedef {Three.Mesh & Three.Sprite} Drawable Lines and points have the same fields. */
/** @typedef {Three.MeshPhysicalMaterial & Three.ShaderMaterial & Three.SpriteMaterial & {size: number}} AnyMaterial */
/** @typedef {{object: Drawable, material: Three.Material | Three.Material[], id: number, perInstance: boolean}} Draw */

const FAINTEST = 0.25; // the opacity below which a pixel neither counts nor hides
const COPIED = /** @type {const} */ ([
  "side",
  "transparent",
  "depthTest",
  "depthWrite",
  "depthFunc",
  "colorWrite",
  "wireframe",
  "polygonOffset",
  "polygonOffsetFactor",
  "polygonOffsetUnits",
  "clipIntersection",
]);

/** The game's own vertex shader runs first, under another name. @param {string} vertexShader */
const withId = (vertexShader) => `
  #define main placeVertex
  ${vertexShader}
  #undef main
  uniform int gazeId, gazePerInstance;
  uniform mat3 gazeMapMatrix, gazeAlphaMatrix;
  flat varying int vGazeId;
  varying vec4 vGazeUv;
  void main() {
    placeVertex();
    #ifdef USE_BATCHING
      vGazeId = gazeId + gazePerInstance * int(getIndirectIndex(gl_DrawID));
    #else
      vGazeId = gazeId + gazePerInstance * gl_InstanceID;
    #endif
    vGazeUv = vec4((gazeMapMatrix * vec3(uv, 1.0)).xy, (gazeAlphaMatrix * vec3(uv, 1.0)).xy);
  }`;

const FRAGMENT = `
  uniform sampler2D gazeMap, gazeAlphaMap;
  uniform float gazeOpacity, gazeThreshold;
  flat varying int vGazeId;
  varying vec4 vGazeUv;
  #ifdef GAZE_OWN_SHADER
    #undef USE_LOGARITHMIC_DEPTH_BUFFER
  #endif
  #include <logdepthbuf_pars_fragment>
  #include <clipping_planes_pars_fragment>
  void main() {
    vec4 diffuseColor = vec4(1.0, 1.0, 1.0, gazeOpacity);
    #ifdef GAZE_POINTS
      vec4 at = vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y).xyxy;
    #else
      vec4 at = vGazeUv;
    #endif
    #ifdef GAZE_MAP
      diffuseColor.a *= texture2D(gazeMap, at.xy).a;
    #endif
    #ifdef GAZE_ALPHA_MAP
      diffuseColor.a *= texture2D(gazeAlphaMap, at.zw).g;
    #endif
    #include <clipping_planes_fragment>
    if (diffuseColor.a < gazeThreshold) discard;
    #include <logdepthbuf_fragment>
    gl_FragColor = vec4(vGazeId & 255, (vGazeId >> 8) & 255, vGazeId >> 16, 0) / 255.0;
  }`;

/** Objects that are drawn alike share one material, whose uniforms are set before each draw. */
export class IdMaterials {
  /** What is being drawn. @type {Map<Three.Object3D, Draw>} */ draws = new Map();
  /** Pixels of the target for each CSS pixel, for the size of points. */ scale = 1;
  /** The target's height. */ height = 1;

  #three;
  /** @type {Map<string, Three.ShaderMaterial>} */ #shared = new Map();
  /** For this pass. @type {Map<Three.Material, Three.Material>} */ #chosen = new Map();
  #hidden;

  /** @param {Library} three */
  constructor(three) {
    this.#three = three;
    this.#hidden = new three.MeshBasicMaterial({ visible: false });
  }

  /** @param {Draw} draw */
  standInFor({ object, material, id }) {
    const one = (/** @type {Three.Material} */ each) => {
      if (!each?.visible || (!id && this.#hidesNothing(/** @type {AnyMaterial} */ (each)))) return this.#hidden;
      const chosen = this.#chosen.get(each) ?? this.#choose(/** @type {AnyMaterial} */ (each), object);
      this.#chosen.set(each, chosen);
      return chosen;
    };
    return Array.isArray(material) ? material.map(one) : one(material);
  }

  /** Forget the pass, since the game may change its materials. */
  finish() {
    this.draws.clear();
    this.#chosen.clear();
  }

  dispose() {
    for (const material of this.#shared.values()) material.dispose();
    this.#shared.clear();
  }

  /** Glows, glass, and see-through shaders whose opacity is not known. @param {AnyMaterial} material */
  #hidesNothing(material) {
    const isGlow = material.blending === this.#three.AdditiveBlending;
    return isGlow || material.transmission > 1 - FAINTEST || (material.isShaderMaterial && material.transparent);
  }

  /** @param {AnyMaterial} source @param {Drawable} object */
  #choose(source, object) {
    const isOwn = Boolean(source.isShaderMaterial) && !("isRawShaderMaterial" in source);
    const kind = object.isSprite ? "sprite" : "isPoints" in object ? "points" : "basic";
    const hasAlpha = !source.isShaderMaterial && (source.transparent || source.alphaTest > 0);
    const flags = {
      GAZE_OWN_SHADER: isOwn && !source.vertexShader.includes("logdepthbuf_vertex"),
      GAZE_POINTS: kind === "points",
      GAZE_MAP: hasAlpha && Boolean(source.map),
      GAZE_ALPHA_MAP: hasAlpha && Boolean(source.alphaMap),
      USE_SIZEATTENUATION: !isOwn && Boolean(source.sizeAttenuation),
    };
    const isAlone = isOwn || source.clippingPlanes?.length;
    const state = COPIED.map((name) => source[name]);
    const key = [kind, Object.values(flags), state, isAlone ? [source.uuid, source.version] : ""].join();
    const material = this.#shared.get(key) ?? this.#make(isOwn ? source : null, kind, flags);
    if (!this.#shared.has(key)) {
      for (const name of COPIED) if (source[name] !== undefined) Object.assign(material, { [name]: source[name] });
      if (isAlone) source.addEventListener("dispose", () => this.#shared.delete(key) && material.dispose());
      this.#shared.set(key, material);
    }
    material.clippingPlanes = source.clippingPlanes;
    return material;
  }

  /**
   * @param {Three.ShaderMaterial | null} own
   * @param {"sprite" | "points" | "basic"} kind
   * @param {Record<string, boolean>} flags
   */
  #make(own, kind, flags) {
    const { ShaderLib, ShaderMaterial, Matrix3, Vector2, NoBlending } = this.#three;
    const values = {
      ...{ gazeId: 0, gazePerInstance: 0, gazeOpacity: 1, gazeThreshold: 0, gazeMap: null, gazeAlphaMap: null },
      ...{ gazeMapMatrix: new Matrix3(), gazeAlphaMatrix: new Matrix3() },
      ...(own || kind === "basic" ? {} : { rotation: 0, center: new Vector2(), size: 1, scale: 1 }),
    };
    const material = new ShaderMaterial({
      vertexShader: withId(own?.vertexShader ?? ShaderLib[kind].vertexShader),
      fragmentShader: FRAGMENT,
      uniforms: {
        ...own?.uniforms,
        ...Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value }])),
      },
      defines: { ...own?.defines, ...flags },
      vertexColors: own?.vertexColors ?? false,
      clipping: own?.clipping ?? true,
      blending: NoBlending,
    });
    material.onBeforeRender = (_renderer, _scene, _camera, _geometry, object, group) => {
      const draw = /** @type {Draw} */ (this.draws.get(object));
      const { materialIndex } = /** @type {{materialIndex?: number} | null} */ (group) ?? {};
      const source = Array.isArray(draw.material) ? draw.material[materialIndex ?? 0] : draw.material;
      this.#setUniforms(material, /** @type {AnyMaterial} */ (source), draw);
    };
    return material;
  }

  /** @param {Three.ShaderMaterial} material @param {AnyMaterial} source @param {Draw} draw */
  #setUniforms(material, source, { object, id, perInstance }) {
    const { uniforms, defines } = material;
    uniforms.gazeId.value = id;
    uniforms.gazePerInstance.value = Number(perInstance);
    uniforms.gazeOpacity.value = source.transparent ? source.opacity : 1;
    uniforms.gazeThreshold.value = Math.max(source.alphaTest, FAINTEST);
    if (defines.GAZE_MAP) setTexture(uniforms.gazeMap, uniforms.gazeMapMatrix, source.map);
    if (defines.GAZE_ALPHA_MAP) setTexture(uniforms.gazeAlphaMap, uniforms.gazeAlphaMatrix, source.alphaMap);
    if (!source.isShaderMaterial && object.isSprite) {
      uniforms.rotation.value = source.rotation;
      uniforms.center.value = object.center;
    } else if (!source.isShaderMaterial && defines.GAZE_POINTS) {
      uniforms.size.value = source.size * (source.sizeAttenuation ? 1 : this.scale);
      uniforms.scale.value = this.height / 2;
    }
    material.uniformsNeedUpdate = true;
  }
}

/** @param {Three.IUniform} sampler @param {Three.IUniform} matrix @param {Three.Texture | null} texture */
function setTexture(sampler, matrix, texture) {
  sampler.value = texture;
  if (texture) matrix.value = texture.matrix;
}
