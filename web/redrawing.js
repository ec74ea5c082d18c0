// Brings markup up to date in place, so that the browser lays out only the bars that have changed.

/** @param {Element} old @param {Element} fresh */
function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
}

/** @param {Element} parent @param {Node} model */
function copyChildren(parent, model) {
  const olds = [...parent.childNodes];
  for (const fresh of [...model.childNodes]) {
    const old = olds.shift();
    if (!old) {
      parent.append(fresh);
    } else if (old.isEqualNode(fresh)) {
      continue;
    } else if (old instanceof Element && fresh instanceof Element && old.tagName === fresh.tagName) {
      copyAttributes(old, fresh);
      copyChildren(old, fresh);
    } else {
      old.replaceWith(fresh);
    }
  }
  for (const old of olds) old.remove();
}

/**
 * Has the result of setting `innerHTML`.
 * @param {Element} parent
 * @param {string} markup
 */
export function setMarkup(parent, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  copyChildren(parent, template.content);
}
