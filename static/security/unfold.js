// Keeps the admin's theme from writing inline styles, which the content policy refuses.

Object.assign(htmx.config, { includeIndicatorStyles: false, allowEval: false, allowScriptTags: false });

document.addEventListener("alpine:init", () => {
  // Given a string, Alpine sets the style attribute. Given an object, it sets each property.
  document.getElementById("changelist-actions")?.setAttribute("x-bind:style", "{ width: changeListWidth + 'px' }");
});
