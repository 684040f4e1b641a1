// A three.js scene in which each thing has a flat colour of its own, so that the picture says what the ids should be.
import * as THREE from "../node_modules/three/build/three.module.js";
import { ItemBuffer } from "../web/gazeplug/item-buffer.js";

const canvas = document.querySelector("canvas");
export const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
export const scene = new THREE.Scene();
scene.background = new THREE.Color("#101010");
export const camera = new THREE.OrthographicCamera(-10, 10, 6, -6, -10, 10);
export const items = new ItemBuffer(gaze, THREE, renderer);
/** The name that is expected under each colour. */
export const names = { "#101010": null };

const flat = (color, more) => new THREE.MeshBasicMaterial({ color, ...more });
function put(name, colour, object, x, y, z = 0) {
  object.name = name ?? "";
  object.position.set(x, y, z);
  scene.add(object);
  if (colour) names[colour] = name;
  if (name) items.add(object);
  return object;
}

put("hoop", "#ff0000", new THREE.Mesh(new THREE.TorusGeometry(2.2, 0.5), flat("#ff0000")), -7, 3, 2);
put("prize", "#00ffff", new THREE.Mesh(new THREE.BoxGeometry(2.4, 2.4), flat("#00ffff")), -7, 3, -2);

const swarm = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2), flat("#ffffff"), 3);
["#0000ff", "#00ff00", "#ff00ff"].forEach((colour, n) => {
  swarm.setMatrixAt(n, new THREE.Matrix4().makeTranslation(3.5 * n, 0, 0));
  swarm.setColorAt(n, new THREE.Color(colour));
  names[colour] = `swarm/${n}`;
});
put("swarm", null, swarm, -1, 4.5);

const batch = new THREE.BatchedMesh(2, 100, 100, flat("#ffffff"));
const square = batch.addGeometry(new THREE.PlaneGeometry(1.5, 1.5));
["#800000", "#008000"].forEach((colour, n) => {
  batch.setMatrixAt(batch.addInstance(square), new THREE.Matrix4().makeTranslation(2 * n, 0, n));
  batch.setColorAt(n, new THREE.Color(colour));
  names[colour] = `batch/${n}`;
});
put("batch", null, batch, -1, 1.5);

// Its one bone has carried it away from its geometry.
const skin = new THREE.PlaneGeometry(2, 2);
skin.setAttribute("skinIndex", new THREE.Uint16BufferAttribute(Array(16).fill(0), 4));
skin.setAttribute("skinWeight", new THREE.Float32BufferAttribute(Array(4).fill([1, 0, 0, 0]).flat(), 4));
const arm = new THREE.SkinnedMesh(skin, flat("#ffff00"));
const bone = new THREE.Bone();
arm.add(bone).bind(new THREE.Skeleton([bone]));
put("arm", "#ffff00", arm, -8, -1);
bone.position.y = -3;

// Only the left half of its texture is opaque.
const half = new THREE.DataTexture(new Uint8Array([255, 255, 255, 255, 255, 255, 255, 0]), 2, 1);
half.needsUpdate = true;
const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ color: "#ff8000", map: half, rotation: 0.5 }));
put("sprite", "#ff8000", sprite, -3, -3).scale.set(4, 3, 1);

const shifted = new THREE.ShaderMaterial({
  uniforms: { shift: { value: 2 } },
  vertexShader: `uniform float shift;
    void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position + vec3(shift, 0, 0), 1); }`,
  fragmentShader: "void main() { gl_FragColor = vec4(1); }",
});
put("shaded", "#ffffff", new THREE.Mesh(new THREE.PlaneGeometry(2, 2), shifted), 5, 1);

const dot = new THREE.BufferGeometry().setFromPoints([new THREE.Vector3()]);
const dotMaterial = new THREE.PointsMaterial({ color: "#000080", size: 50, sizeAttenuation: false });
put("dot", "#000080", new THREE.Points(dot, dotMaterial), 4, 1);

put("ghost", null, new THREE.Mesh(new THREE.PlaneGeometry(20, 12), flat("#808080")), 0, 0, 5).layers.set(1);
put("door", "#008080", new THREE.Mesh(new THREE.PlaneGeometry(6, 3), flat("#008080")), 5, -3);
const wall = put(null, "#404040", new THREE.Mesh(new THREE.PlaneGeometry(4, 5), flat("#404040")), 7, -3, 1);
wall.onBeforeRender = () => wall.material.color.getHex(); // it needs the game's own material

export function draw() {
  renderer.render(scene, camera);
  items.update(scene, camera);
}
renderer.setAnimationLoop(draw);
export { THREE };
