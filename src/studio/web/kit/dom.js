// Builds elements. Strings become text nodes and nothing is ever parsed as markup,
// so a name from a variant file cannot become code.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | readonly Child[]} Children */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>} Attributes */

/**
 * An HTML element. An attribute whose value is a function, such as `onclick`, is a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Children} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(assign(document.createElement(tag), attributes), ...children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Children} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(assign(element, attributes), ...children);
}

/**
 * Sets attributes. `false`, `null` and `undefined` remove one, but ARIA spells out its booleans.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 */
export function assign(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else if (value === null || value === undefined) {
      element.removeAttribute(name);
    } else if (name === "style") {
      element.style.cssText = String(value);
    } else {
      element.setAttribute(name, String(value));
    }
  }
  return element;
}

/**
 * Replaces an element's children. If one that has a `data-key` had the focus, its successor gets it.
 * @template {Element} E
 * @param {E} element
 * @param {...Children} children
 */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  const key = focused?.getAttribute("data-key");
  const nodes = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child instanceof Node) nodes.append(child);
    else if (child || child === 0) nodes.append(String(child));
  }
  element.replaceChildren(nodes);
  const successor = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return element;
}

let ids = 0;

/** An `id` that no other element has. */
export function freshId() {
  return `id-${++ids}`;
}
