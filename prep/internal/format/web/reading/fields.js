// @ts-check
// Reads the fields of forms.

const buttons = new Map([["button", ""], ["submit", "Submit"], ["reset", "Reset"],
  ["file", "Choose File No file chosen"]]);

/** @param {HTMLInputElement} e @returns {string} the value of a field for a time, a month or a week, or else "" */
function timeAsShown({ type, value }) {
  if (!value) return "";
  if (type === "week") return value.replace(/(\d+)-W(\d+)/, "Week $2, $1");
  if (type === "month") {
    return new Date(`${value}-01T00:00`).toLocaleString(undefined, { month: "long", year: "numeric" });
  }
  const [, day, time] = /^(time|datetime-local)$/.test(type) && /^(?:(.*)T)?(.*)$/.exec(value) || [];
  if (!time) return "";
  const second = time.length > 5 ? "2-digit" : undefined;
  const local = new Date(`2000-01-01T${time}`)
    .toLocaleString(undefined, { hour: "2-digit", minute: "2-digit", second });
  const shown = local.startsWith(time) ? local : `${local} (${time})`; // as other countries show it
  return day ? `${day}, ${shown}` : shown;
}

/** @param {HTMLInputElement & HTMLSelectElement} e @param {Context} c @param {Context} outer that of its parent */
function readField(e, c, outer) {
  const face = /^(checkbox|radio)$/.test(e.type) && [...e.labels ?? []]
    .find((label) => label.checkVisibility({ opacityProperty: true }) && !isSpeck(boxOf(label, c)));
  if (face) c = { ...outer, element: face }; // which may be drawn in its stead
  const box = boxOf(face || e, c);
  if (e.type === "hidden") return;
  const look = getComputedStyle(e, !e.value && e.placeholder ? "::placeholder" : null);
  const isInkless = isClearInk(look.color) || look.color === c.ground;
  const showsLetters = !/^(checkbox|radio|range|color|image)$/.test(e.type);
  if (showsLetters && (isInkless || (c.blur ?? 0) >= parseFloat(look.fontSize) / 4)) c = hiding(c);
  if (e.type === "image") return c.hidden || addLabel(e.alt, box, marked(c, "picture"));
  const label = buttons.get(e.type);
  if (label !== undefined) return addLabel(e.type !== "file" && e.hasAttribute("value") ? e.value : label, box, c);
  if (!e.value && e.placeholder) return addLabel(e.placeholder, box, marked(c, "field", "(placeholder)"));
  let value = e.value;
  if (e.type === "password" || isMasked(getComputedStyle(e))) value = "•".repeat(e.value.length);
  if (e.type === "checkbox" || e.type === "radio") value = e.checked ? "checked" : "unchecked";
  if (e.type === "checkbox" && e.indeterminate) value = "partly checked";
  value = timeAsShown(e) || value;
  const isList = e.size > 1 || e.multiple;
  if (e.options) {
    value = [...isList ? e.querySelectorAll("optgroup, option") : e.selectedOptions].map((entry) => {
      const { label, selected } = /** @type {HTMLOptionElement} */ (entry);
      return entry.localName === "optgroup" ? `${label}: ` : `${label}${isList && selected ? " (selected)" : ""}, `;
    }).join("").slice(0, -2);
  }
  addLabel(value, box, marked(c, "field"));
  const others = isList ? [] : [...e.options ?? []].filter((option) => !option.selected);
  if (others.length > 0) addLabel(others.map((option) => option.label).join(", "), box, hiding(c));
}
