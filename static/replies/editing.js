// The card beside the form shows the row that the page was opened with, and no other.

const select = document.getElementById("id_row_id");
const first = select.value;

select.addEventListener("change", () => document.getElementById("row-now")?.toggleAttribute("hidden", select.value !== first));
