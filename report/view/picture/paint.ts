import { paintLabels } from "./labels.ts";
import { paintMap } from "./paint_map.ts";
import { paintNetwork } from "./paint_network.ts";
import { boxAt, type Renderer } from "./renderers.ts";
import { projectScene, type Scene } from "./scene.ts";

/** Paints a scene, the same for the screen and for a file. */
export function paint(scene: Scene, draw: Renderer): void {
  const view = { ...projectScene(scene), draw }, { width, height, theme, picture } = scene;
  draw.layer("paper");
  draw.style({ fill: theme.paper });
  draw.polygon(boxAt([0, 0], width, height));
  if (picture.isMap) paintMap(view);
  else paintNetwork(view);
  paintLabels(view);
}
