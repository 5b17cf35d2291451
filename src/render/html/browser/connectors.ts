const SVG = "http://www.w3.org/2000/svg";

export interface Connection {
  left: Element;
  right: Element;
  chosen: boolean;
}

/** A drawing to lay behind the columns. It only repeats what the call chain says in words. */
export function connectorLayer(): SVGSVGElement {
  const layer = document.createElementNS(SVG, "svg");
  layer.ariaHidden = "true";
  return layer;
}

export function drawConnectors(layer: SVGSVGElement, connections: readonly Connection[]): void {
  const origin = layer.getBoundingClientRect();
  const paths = connections.map(({ left, right, chosen }) => {
    const [from, to] = [left.getBoundingClientRect(), right.getBoundingClientRect()];
    const [x1, y1] = [from.right - origin.left, from.top + from.height / 2 - origin.top];
    const [x2, y2] = [to.left - origin.left, to.top + to.height / 2 - origin.top];
    const middle = (x1 + x2) / 2;
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", `M${x1} ${y1}C${middle} ${y1} ${middle} ${y2} ${x2} ${y2}`);
    path.classList.toggle("chosen", chosen);
    return path;
  });
  layer.replaceChildren(...paths);
}
