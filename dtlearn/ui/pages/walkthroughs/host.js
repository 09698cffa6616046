/** The player as a Streamlit component. It fills the window below the page's settings. */

/**
 * @import { Lesson, Place, Vote } from "../../../export/player/format.js"
 * @import { Player } from "../../../export/player/player.js"
 */

import { lastPlace, mountAsPage, unpack } from "../../../export/player/page.js";

const SETTINGS = ["example", "edits", "algorithm", "measure", "base"];
const BELOW_IN_A_DIALOG = 64;

/**
 * @typedef {object} Data
 * @property {string} packed
 * @property {Record<string, string> | null} query
 * @property {string | null} step
 * @property {string} offer  By this token, a room can ask the lesson's guesses.
 *
 * @typedef {object} State  It outlasts a rerun of the page.
 * @property {Data} [data]
 * @property {Lesson} [lesson]
 * @property {Player} [player]
 * @property {string} [topic]
 * @property {string} [room]
 * @property {ResizeObserver} [watcher]
 * @property {AbortController} [listening]
 *
 * @typedef {HTMLElement & State} Host
 */

/** @param {{data: Data, parentElement: ShadowRoot}} component */
export default function ({ data, parentElement }) {
  const host = /** @type {Host} */ (parentElement.querySelector(".host"));
  const page = location.pathname;

  function fill() {
    const scrolled = parentElement.host.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.ceil(host.getBoundingClientRect().top + scrolled);
    const below = parentElement.host.closest("[role=dialog]") ? BELOW_IN_A_DIALOG : 0;
    host.style.setProperty("--room", `max(20rem, 100dvh - ${top + below}px)`);
  }

  /** A change of measure keeps the step. Another table or algorithm starts again. */
  async function show() {
    host.data = data;
    const lesson = await unpack(data.packed);
    if (host.data !== data || location.pathname !== page) return;
    const topic = data.query ? `${data.query.example} ${data.query.algorithm}` : lesson.title;
    const isSame = topic === host.topic;
    host.topic = topic;
    const { step, brief, guessing } = host.player?.place ?? {};
    const start = host.player && { step: isSame ? step : 0, brief, guessing };
    if (data.query) writeSettings(data.query);
    else if (data.step) writeStep(data.step);
    host.lesson = lesson;
    // A tab that was clicked would keep the arrow keys, and turn to its neighbour.
    const clicked = document.querySelector("[role=tab]:focus:not(:focus-visible)");
    if (clicked instanceof HTMLElement) clicked.blur();
    playFrom(host, lesson, start ?? lastPlace(lesson));
  }

  fill();
  host.watcher?.disconnect();
  host.watcher = new ResizeObserver(() => requestAnimationFrame(fill));
  host.watcher.observe(parentElement.host.closest("[data-testid=stVerticalBlock]") ?? host);
  host.listening?.abort();
  host.listening = new AbortController();
  document.addEventListener("roomchange", () => followTheRoom(host), host.listening);
  host.dataset.offer = data.offer;
  if (host.data?.packed !== data.packed) show();

  return () => {
    host.listening?.abort();
    host.watcher?.disconnect();
    host.player?.remove();
    host.data = host.player = undefined;
  };
}

/**
 * With a room, a lesson opens with "Guess first" on, and a new room has guessed nothing yet.
 * @param {Host} host
 * @param {Lesson} lesson
 * @param {Partial<Place>} place
 */
function playFrom(host, lesson, place) {
  const { room } = document.documentElement.dataset;
  const picks = room === place.room ? (place.picks ?? {}) : {};
  const start = room && lesson.guesses.length ? { ...place, room, guessing: true, picks } : place;

  /** @param {number} guess */
  function askTheRoom(guess) {
    const vote = /** @type {Vote} */ (document.createElement("room-vote"));
    Object.assign(vote.dataset, { offer: host.dataset.offer, question: guess });
    return vote;
  }

  host.room = room;
  host.player?.remove();
  host.player = mountAsPage(host, lesson, start, room ? askTheRoom : undefined);
}

/** @param {Host} host */
function followTheRoom(host) {
  const { lesson, player, room } = host;
  if (player && lesson?.guesses.length && room !== document.documentElement.dataset.room)
    playFrom(host, lesson, player.place);
}

/** The page has written its own address over the link's. @param {string} step */
function writeStep(step) {
  const address = new URL(location.href);
  address.searchParams.set("step", step);
  history.replaceState(history.state, "", address);
}

/** @param {Record<string, string>} settings */
function writeSettings(settings) {
  const was = new URLSearchParams(location.search.replace(/&(amp;)+/g, "&"));
  if (was.has("example") && was.get("example") !== settings.example) was.set("step", "1");
  const rest = [...was].filter(([name]) => !SETTINGS.includes(name));
  const query = new URLSearchParams([...Object.entries(settings), ...rest]);
  history.replaceState(history.state, "", `?${query}`);
}
