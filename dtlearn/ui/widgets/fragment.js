// A link's table is in its fragment, which a browser never sends to a server by itself.

/** The fragment that came with the link, and the key of the work that it still describes. */
const held = { hash: "", key: "" };

/**
 * @param {object} component
 * @param {{ isAsking: boolean, longest: number, key: string }} component.data
 * @param {(name: string, value: unknown) => void} component.setTriggerValue
 */
export default function ({ data, setTriggerValue }) {
  if (!document.documentElement.dataset.fragment) {
    document.documentElement.dataset.fragment = "true";
    addEventListener("hashchange", openPastedLink);
    keepInTheAddress();
  }
  held.key = data.key;
  if (data.isAsking) {
    held.hash = location.hash;
    // The end is what shows a cut, and one letter too many is enough for a refusal.
    setTriggerValue("read", { fragment: location.hash.slice(1).slice(-data.longest - 1) });
  } else if (location.hash === held.hash || !location.hash) {
    history.replaceState(history.state, "", location.href);
  }
}

/**
 * A browser loads nothing for an address that differs only after the #.
 * @param {HashChangeEvent} event
 */
function openPastedLink({ oldURL, newURL }) {
  if (location.hash && oldURL.split("#")[0] === newURL.split("#")[0]) location.reload();
}

/** Whoever rewrites the address, it stays a whole link for as long as it names that work. */
function keepInTheAddress() {
  const replace = history.replaceState.bind(history);
  history.replaceState = (state, title, address) => {
    const url = new URL(address ?? location.href, location.href);
    url.hash = held.key && url.search.includes(held.key) ? held.hash : "";
    replace(state, title, url);
  };
}
