// Building the page. Text only ever enters as text nodes, so no name or comment can become markup.

const SIDES = ["white", "black"];

const byId = (id) => document.getElementById(id);
const percent = (value) => (value === null ? "–" : `${value.toFixed(1)}%`);
const action = (id, label, click) => html("button", { id, class: "action", click }, label);

function html(name, attributes, ...children) {
  return filled(document.createElement(name), attributes, children);
}

function svg(name, attributes, ...children) {
  return filled(document.createElementNS(byId("board").namespaceURI, name), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value);
  }
  return fill(element, children);
}

// Children may be nested in lists, and absent ones are left out.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

function show(id, isShown) {
  byId(id).toggleAttribute("hidden", !isShown);
}

// A review that is still running, or was killed, may have left its last element unfinished.
function readData(element) {
  try {
    return JSON.parse(element.textContent);
  } catch {
    return null;
  }
}
