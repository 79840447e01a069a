import { showBusy } from "./busy.js";
import { watchForms } from "./forms.js";
import { narrow } from "./narrowing.js";
import { follow } from "./progress.js";

watchForms();
showBusy();
document.querySelectorAll("[data-narrow]").forEach(narrow);
document.querySelectorAll("[data-progress]").forEach(follow);
