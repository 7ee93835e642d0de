import { BackSide, DoubleSide, GreaterDepth, MeshBasicMaterial, MeshPhongMaterial } from "three";
import { toSun } from "./lighting.js";
/** @import {Action} from "./action.js" */
/** @import {Form} from "./shapes.js" */

/**
 * How a part is drawn. Scenery is a static solid, glass a wall that is cut away, ghost a body of the second run, halo
 * the rim of the selected body, tint the veil over a selected mesh, which has no rim, and
 * hidden the outline of a body that is behind a mesh.
 *
 * @typedef {"solid" | "scenery" | "sensor" | "glass" | "ghost" | "halo" | "tint" | "hidden"} Finish
 */

/** The opacity of a finish's faces, and of its edges. */
const OPACITY = { sensor: [0.2, 0.85], glass: [0.035, 0.3], ghost: [0.55, 0.95], tint: [0.25, 0.25] };

/** GLSL for the distance to an edge, in pixels. Edges keep neighbours of one colour apart. */
const EDGE = {
  box: "min(border.x, border.y)",
  cylinder: "abs(vLocalNormal.y) > 0.5 ? (0.99 - radius) / radiusPerPixel : border.y",
  hull: "min(rim.x, min(rim.y, rim.z))",
  surface: "9.0",
  ball: "9.0",
  tube: "9.0",
  dome: "9.0",
};

/**
 * @param {Form} form
 * @param {Finish} finish
 * @param {Action} action
 */
export function materialFor(form, finish, action) {
  if (finish === "halo") return new MeshBasicMaterial({ side: BackSide });
  if (finish === "hidden")
    return new MeshBasicMaterial({ color: 0x999999, depthFunc: GreaterDepth, depthWrite: false });
  const material = new MeshPhongMaterial({ shininess: 50, specular: finish === "solid" ? 0x333333 : 0 });
  if (form === "surface") material.setValues({ side: DoubleSide, flatShading: true });
  let effect = "diffuseColor.rgb *= 1.0 - 0.4 * edge;";
  if (finish === "solid") {
    // Without a mark, a round body would not be seen to turn.
    if (form !== "box" && form !== "hull" && form !== "surface")
      effect += "diffuseColor.rgb *= mix(0.62, 1.0, quadrant);";
  } else if (finish === "scenery") {
    if (form === "box") effect += "diffuseColor.rgb *= 1.0 + 0.3 * grid * step(0.999, vWorldNormal.y);";
    // Lines that drape over a surface show its slopes. Along a wall they would smear.
    const level = "smoothstep(0.3, 0.5, abs(normalize(cross(dFdx(vWorld), dFdy(vWorld))).y))";
    if (form === "surface") effect += `diffuseColor.rgb *= 1.0 + 0.3 * grid * ${level};`;
  } else {
    // A ghost often lies exactly on its twin, and a sensor on the floor.
    material.setValues({
      transparent: true,
      depthWrite: false,
      polygonOffset: true,
      polygonOffsetFactor: -1,
      polygonOffsetUnits: -2,
    });
    effect = `diffuseColor.a = mix(${OPACITY[finish].join(", ")}, edge);`;
    effect += "totalEmissiveRadiance += 0.3 * diffuseColor.rgb;";
  }
  const marks = `
    vec2 border = min(vFace, 1.0 - vFace) / fwidth(vFace);
    vec3 rim = vRim / (fwidth(vRim) + 1e-6);
    float radius = length(vLocal.xz);
    float radiusPerPixel = fwidth(radius);
    float edge = 1.0 - smoothstep(0.4, 1.5, ${EDGE[form]});
    vec2 side = clamp(vLocal.x${form === "ball" ? "y" : "z"} / (fwidth(vLocal.x${form === "ball" ? "y" : "z"}) + 1e-6), -1.0, 1.0);
    float quadrant = 0.5 + 0.5 * side.x * side.y;
    vec2 cell = vWorld.xz / ${action.gridSpacing.toFixed(1)};
    vec2 cellPerPixel = fwidth(cell) + 1e-6;
    vec2 gridLine = (1.0 - min(abs(fract(cell + 0.5) - 0.5) / cellPerPixel, 1.0)) * max(1.0 - 6.0 * cellPerPixel, 0.0);
    float grid = max(gridLine.x, gridLine.y);
    ${effect}`;
  const varyings = "varying vec2 vFace; varying vec3 vRim, vLocal, vLocalNormal, vWorld, vWorldNormal;\n";
  const fillVaryings = `
    vFace = uv;
    vRim = ${form === "hull" ? "rim" : "vec3(1.0)"};
    vLocal = position;
    vLocalNormal = normal;
    vWorld = (instanceMatrix * vec4(position, 1.0)).xyz;
    vWorldNormal = normalize(mat3(instanceMatrix) * normal);`;
  // A surface has no normals and may be wound either way, so it clears its own shadow by stepping towards the sun.
  const sun = `vec3(${toSun(action)
    .toArray()
    .map((part) => part.toFixed(3))})`;
  const clearShadow = `
    #if defined(USE_SHADOWMAP) && NUM_DIR_LIGHT_SHADOWS > 0
    transformedNormal = mat3(viewMatrix) * ${sun};
    worldPosition.xyz += 3.0 * directionalLightShadows[0].shadowNormalBias * ${sun};
    #endif
    `;
  material.customProgramCacheKey = () => form + marks;
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = varyings + shader.vertexShader.replace("#include <begin_vertex>", `$&${fillVaryings}`);
    if (form === "hull") shader.vertexShader = `attribute vec3 rim;\n${shader.vertexShader}`;
    if (form === "surface") {
      shader.vertexShader = shader.vertexShader.replace("#include <shadowmap_vertex>", `${clearShadow}$&`);
    }
    shader.fragmentShader = varyings + shader.fragmentShader.replace("#include <color_fragment>", `$&${marks}`);
  };
  return material;
}
