// What every page needs of the browser: its history, Present, and the way to the room.

const root = document.documentElement;
const TICK = 50;

/** @typedef {{root: string, shared: string[]}} Site */

/**
 * @param {object} component
 * @param {{ presenting: boolean, name: string, query: Record<string, string> | null, site: Site }} component.data
 * @param {HTMLElement} component.parentElement
 */
export default function ({ data, parentElement }) {
  if (!root.dataset.ready) {
    root.dataset.ready = "true";
    keepOneEntryForEachPage();
    document.addEventListener("scroll", noteScrolling, true);
    letAnEditedCellArrive();
    offerTheRoom(data.site);
  }
  root.classList.toggle("presenting", data.presenting);
  root.classList.toggle("embedded", new URLSearchParams(location.search).has("embed"));
  if (!root.classList.contains("embedded")) {
    document.cookie = `dtlearn_present=${Number(data.presenting)}; path=/; samesite=lax`;
  }
  const query = String(new URLSearchParams(data.query ?? {}));
  const hasLeft = !location.pathname.endsWith(`/${data.name}`); // Back can outrun the page
  const isKept = !query || hasLeft || root.classList.contains("embedded");
  history.replaceState(history.state, "", withPresent(isKept ? location.href : `?${query}`));
  if (!parentElement.querySelector(".unfold")) parentElement.append(unfoldButton());
}

/** @param {string | URL} address */
function withPresent(address) {
  const url = new URL(address, location.href);
  const others = url.search.slice(1).split("&");
  const parts = others.filter((part) => part && !/^(amp;)*present=/.test(part));
  url.search = (root.classList.contains("presenting") ? [...parts, "present=1"] : parts).join("&");
  return url;
}

/** The address follows every setting, but Back should still leave the page. */
function keepOneEntryForEachPage() {
  const push = history.pushState.bind(history);
  history.pushState = (state, title, address) => {
    const url = new URL(address ?? "", location.href);
    const isEmpty = [...url.searchParams.keys()].every((name) => name.startsWith("embed"));
    if (url.pathname !== location.pathname) push(state, title, withPresent(url));
    // Streamlit empties the address of a page as it leaves, which would spoil the way back.
    else if (!isEmpty) history.replaceState(state, title, withPresent(url));
  };
}

/** A cell's new text is sent a moment after its box closes, and a change of page would lose it. */
function letAnEditedCellArrive() {
  const busy = "[data-test-script-state]:not([data-test-script-state=notRunning])";
  const [least, most] = [10, 80]; // ticks, which a slow browser stretches
  let [ticks, timer] = [most, 0];
  const isOnItsWay = () => ticks < (document.querySelector(busy) ? most : least);
  function note() {
    if (!document.querySelector("#portal :is(textarea, input)")) return;
    clearInterval(timer);
    ticks = 0;
    timer = setInterval(() => ++ticks >= most && clearInterval(timer), TICK);
  }
  /** @param {Event} event */
  function holdBack(event) {
    const link = event.target instanceof Element && event.target.closest(".stPageLink a");
    if (!(link instanceof HTMLElement && isOnItsWay())) return;
    event.preventDefault();
    event.stopPropagation();
    setTimeout(() => link.click(), TICK);
  }
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, note, true);
  addEventListener("click", holdBack, true);
}

/** Its code is fetched only by a browser that needs it. @param {Site} site */
function offerTheRoom({ root: path, shared }) {
  async function load() {
    const here = location.origin + path;
    const projector = await import(`${here}/r/files/room/web/projector.js`);
    Object.assign(projector.site, { here, shared });
    return projector;
  }
  if (new URLSearchParams(location.search).has("embed")) return;
  document.addEventListener("click", async ({ target }) => {
    if (target instanceof Element && target.closest(".room-button")) (await load()).openPanel();
  });
  const loadIfNeeded = () => localStorage.getItem("dtlearn.room") && load();
  addEventListener("storage", loadIfNeeded);
  queueMicrotask(loadIfNeeded); // a browser that forbids storage must still get the rest of the page
}

/** @param {Event} event */
function noteScrolling({ target }) {
  if (target instanceof Element && target.matches("[data-testid=stMain]")) {
    root.classList.toggle("scrolled", target.scrollTop > 8);
  }
}

/** Under Present, the menu and the settings wait behind this button. */
function unfoldButton() {
  const button = Object.assign(document.createElement("button"), {
    className: "unfold",
    textContent: "☰",
    ariaLabel: "Menu and settings",
    ariaExpanded: String(root.classList.contains("unfolded")),
  });
  button.onclick = () => (button.ariaExpanded = String(root.classList.toggle("unfolded")));
  return button;
}
