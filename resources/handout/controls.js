// Sliders, lists and points choose among a step's frames. Each is given `show`, and returns how to put it back.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function addElement(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function least(items, measure) {
  return items.reduce((best, item) => (measure(item) < measure(best) ? item : best));
}

function addOption(parent, track, show) {
  const stops = [...track.stops].sort((first, second) => first.order - second.order);
  const label = addElement(parent, "label", { textContent: track.label });
  let input;
  let output = null;
  if (track.kind === "list") {
    input = addElement(label, "select");
    stops.forEach((stop, place) => addElement(input, "option", { value: place, textContent: stop.text }));
  } else {
    input = addElement(label, "input", { type: "range", min: 0, max: stops.length - 1 });
    output = addElement(label, "output");
  }

  function moveTo(place) {
    input.value = place;
    if (!output) return;
    output.textContent = stops[place].text;
    input.setAttribute("aria-valuetext", stops[place].text);
  }

  input.addEventListener("input", () => {
    const place = Number(input.value);
    show(stops[place].frame);
    moveTo(place);
  });
  return () => moveTo(stops.indexOf(track.stops[0]));
}

function addPoint(picture, track, show) {
  const grip = addElement(picture, "button", { type: "button", className: "grip" });
  grip.dataset.name = track.name;
  grip.setAttribute("aria-label", `Move ${track.label} with the arrow keys`);
  const frames = track.stops.map((stop) => stop.frame).filter((frame) => track.name in frame.handles);
  let here;

  function offset(frame) {
    const [x, y] = frame.handles[track.name];
    return [x - here[0], y - here[1]];
  }

  grip.addEventListener("pointerdown", (event) => grip.setPointerCapture(event.pointerId));
  grip.addEventListener("pointermove", (event) => {
    if (!grip.hasPointerCapture(event.pointerId)) return;
    const box = picture.getBoundingClientRect();
    show(least(frames, (frame) => {
      const [x, y] = frame.handles[track.name];
      return Math.hypot(box.left + box.width * x / 100 - event.clientX, box.top + box.height * y / 100 - event.clientY);
    }));
  });
  grip.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const [right, down] = ARROWS[event.key];
    const along = (frame) => offset(frame)[0] * right + offset(frame)[1] * down;
    const ahead = frames.filter((frame) => along(frame) > 0.5);
    // A frame that is off to one side counts as farther away.
    if (ahead.length) show(least(ahead, (frame) => Math.hypot(...offset(frame)) ** 2 / along(frame)));
  });
  return (frame) => {
    here = frame.handles[track.name];
    grip.hidden = !here;
    if (!here) return;
    grip.style.left = `${here[0]}%`;
    grip.style.top = `${here[1]}%`;
  };
}

function setUpControls(exhibit, version, pieces) {
  const picture = exhibit.querySelector(".picture");
  const controls = exhibit.querySelector(".controls");
  controls.replaceChildren();
  picture.querySelectorAll(".grip").forEach((grip) => grip.remove());

  function show(frame) {
    exhibit.querySelector(".drawing").innerHTML = frame.picture.map((number) => pieces[number]).join("");
    exhibit.querySelector(".readout").innerHTML = pieces[frame.readout];
    followers.forEach((follow) => follow(frame));
  }

  const tracks = version.tracks.filter((track) => track.stops.length > 1);
  const followers = tracks.map((track) =>
    track.kind === "point" ? addPoint(picture, track, show) : addOption(controls, track, show));
  if (tracks.length) {
    const row = addElement(controls, "p", { className: "muted" });
    addElement(row, "button", { type: "button", textContent: "Reset", onclick: () => show(version.start) });
    if (tracks.some((track) => track.kind === "point")) row.append(" Drag a ringed point.");
    if (tracks.length > 1) row.append(" Moving one thing puts the others back.");
  }
  show(version.start);
}
