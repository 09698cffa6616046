// A place for the room's vote. The element stays empty unless this browser has a room.

/** @param {{data: string, parentElement: HTMLElement}} component */
export default function ({ data: offer, parentElement }) {
  const earlier = /** @type {HTMLElement | null} */ (parentElement.querySelector("room-vote"));
  if (earlier?.dataset.offer === offer) return;
  const vote = document.createElement("room-vote");
  vote.dataset.offer = offer;
  earlier?.remove();
  parentElement.append(vote);
}
