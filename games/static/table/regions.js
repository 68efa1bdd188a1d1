// Putting the server's HTML on the page. Morphing keeps the nodes, and with them scroll positions.

function morph(target, text, swap) {
  htmx.swap({ sourceElement: target, target, text, swap });
}

/** Each root element of `html` replaces the one with its id. */
export function replace(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const region of template.content.children) {
    const target = document.getElementById(region.id);
    if (target) morph(target, region.outerHTML, "outerMorph");
  }
}

const filled = new WeakMap();

/** Fills an element that the server's morphs skip. Most previews leave it unchanged. */
export function fill(id, html) {
  const target = document.getElementById(id);
  if (!target || filled.get(target) === html) return;
  filled.set(target, html);
  morph(target, html, "innerMorph");
}
