// Wenban's widget. Styles are set as properties inside a shadow root, so that the host page's style sheets
// and content policy leave them alone. The chat loads only when it is first opened.
(function (config) {
  const site = new URL(document.currentScript.src).origin;
  if (location.origin !== site && !config.origins.includes(location.origin)) {
    console.error(`Wenban: add ${location.origin} to WENBAN_ALLOWED_ORIGINS to show the chat here.`);
    return;
  }
  const BLUE = "#1b5fb8";
  const FONT = '16px/1.5 system-ui, "PingFang SC", "Microsoft YaHei", sans-serif';
  const floating = { position: "fixed", zIndex: 2147483000, boxShadow: "0 4px 24px #0004" };
  const pressable = { border: 0, font: FONT, cursor: "pointer", minHeight: "44px" };

  function make(tag, style, properties) {
    const node = Object.assign(document.createElement(tag), properties);
    Object.assign(node.style, style);
    return node;
  }

  const launcher = make(
    "button",
    { ...floating, ...pressable, right: "20px", bottom: "20px", padding: "12px 22px", borderRadius: "24px", background: BLUE, color: "#fff" },
    { type: "button", textContent: config.open, onclick: () => show(true) },
  );
  const closer = make(
    "button",
    { ...pressable, padding: "0 16px", background: BLUE, color: "#fff", textAlign: "right", outlineOffset: "-4px" },
    { type: "button", textContent: `${config.close} \u00d7`, onclick: () => show(false) },
  );
  const frame = make("iframe", { flex: 1, width: "100%", minHeight: 0, border: 0 }, { title: config.title, allow: "clipboard-write" });
  const panel = make("div", { ...floating, display: "none", flexDirection: "column", overflow: "hidden", background: "#fff" });
  panel.setAttribute("role", "dialog");
  panel.setAttribute("aria-label", config.title);
  panel.addEventListener("keydown", (event) => event.key === "Escape" && show(false));
  panel.append(closer, frame);

  function fit() {
    const small = innerWidth < 520 || innerHeight < 480;
    const [edge, width, height] = small ? [0, "100%", "100%"] : ["20px", "400px", "min(720px, 100% - 40px)"];
    Object.assign(panel.style, { right: edge, bottom: edge, width, height, borderRadius: small ? 0 : "12px" });
  }

  function show(open) {
    if (open && !frame.src) frame.src = site + config.page;
    fit();
    panel.style.display = open ? "flex" : "none";
    launcher.style.display = open ? "none" : "";
    (open ? closer : launcher).focus();
  }

  function mount() {
    if (document.querySelector("wenban-widget")) return;
    const host = make("wenban-widget", { all: "initial" });
    host.attachShadow({ mode: "open" }).append(launcher, panel);
    document.body.append(host);
    addEventListener("resize", fit);
  }

  if (document.body) mount();
  else addEventListener("DOMContentLoaded", mount);
})({{ config|safe }});
