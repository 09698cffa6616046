/** For a lesson that has a page to itself: its place is kept in the address and in the tab. */

/** @import { Lesson, Place, Vote } from "./format.js" */

import { mount } from "./player.js";

/**
 * @param {string} packed  Gzipped JSON, in base 64.
 * @returns {Promise<Lesson>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

/** @param {Lesson} lesson */
function storageKey(lesson) {
  return `dtlearn.lesson.${lesson.id}`;
}

/**
 * The address says which step. The tab remembers the rest, and the step too if the address is bare.
 * @param {Lesson} lesson
 * @returns {Partial<Place>}
 */
export function lastPlace(lesson) {
  const query = new URLSearchParams(location.search);
  const kept = JSON.parse(
    unlessForbidden(() => sessionStorage.getItem(storageKey(lesson))) ?? "{}",
  );
  const asked = { brief: query.has("by_node"), guessing: query.has("guess") };
  if (query.has("step"))
    return { ...kept, ...asked, step: (parseInt(`${query.get("step")}`) || 1) - 1 };
  return asked.brief || asked.guessing ? asked : kept;
}

/**
 * @param {HTMLElement} host
 * @param {Lesson} lesson
 * @param {Partial<Place>} start
 * @param {(guess: number) => Vote} [askTheRoom]
 */
export function mountAsPage(host, lesson, start = lastPlace(lesson), askTheRoom) {
  const page = location.pathname;

  /** @param {Place} place */
  function onMove(place) {
    if (location.pathname !== page) return; // the visitor is already on the way to another page
    const address = new URL(location.href);
    address.searchParams.set("step", String(place.step + 1));
    for (const [name, on] of Object.entries({ by_node: place.brief, guess: place.guessing })) {
      if (on) address.searchParams.set(name, "1");
      else address.searchParams.delete(name);
    }
    unlessForbidden(() => sessionStorage.setItem(storageKey(lesson), JSON.stringify(place)));
    unlessForbidden(() => history.replaceState(history.state, "", address));
  }

  return mount(host, lesson, { start, onMove, keyboard: document, askTheRoom });
}

/**
 * A sandboxed frame has no storage and no address of its own, and the lesson still plays there.
 * @template T
 * @param {() => T} action
 */
function unlessForbidden(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof DOMException) return undefined;
    throw error;
  }
}
