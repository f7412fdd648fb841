// Unpacks each step, and shows the version of it that belongs to the student.

async function unpack(section) {
  const bytes = Uint8Array.from(atob(section.dataset.pack), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return { section, ...(await new Response(stream).json()) };
}

function showVersion(step, place) {
  const version = step.versions[place];
  const body = step.section.querySelector(".body");
  const exhibit = body.querySelector(".exhibit");
  body.innerHTML = step.pieces[version.body];
  body.querySelector(".exhibit").replaceWith(exhibit);
  setUpQuestion(body);
  setUpControls(exhibit, version, step.pieces);
}

function plainSeed(text) {
  return text.trim().toLowerCase().replace(/\s+/g, " ");
}

// A seed that the teacher did not list is always given the same one of those that were.
function placeOfSeed(typed, seeds) {
  const listed = seeds.map(plainSeed).indexOf(typed);
  if (listed >= 0) return listed;
  return [...typed].reduce((hash, character) => (hash * 131 + character.codePointAt(0)) % 1000003, 0) % seeds.length;
}

async function start() {
  const steps = await Promise.all([...document.querySelectorAll("section")].map(unpack));
  steps.forEach((step) => showVersion(step, 0));
  const seeds = JSON.parse(document.body.dataset.seeds);
  document.getElementById("student")?.addEventListener("input", (event) => {
    const typed = plainSeed(event.target.value);
    const place = typed ? placeOfSeed(typed, seeds) + 1 : 0;
    document.getElementById("version").textContent = typed ? `You have the data for “${seeds[place - 1]}”.` : "";
    steps.filter((step) => step.versions.length > 1).forEach((step) => showVersion(step, place));
  });
  document.body.classList.add("ready");
}

start();
