// Questions check themselves against the key that the app wrote into the page.

function readNumeral(text, isLarge) {
  let digits = text.replace(/[\s'’]/g, "").replace("−", "-");
  if (/^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(digits) && (isLarge || digits.includes("."))) {
    digits = digits.replaceAll(",", "");
  } else if (/^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/.test(digits) && (isLarge || digits.includes(","))) {
    digits = digits.replaceAll(".", "");
  }
  digits = digits.replace(",", ".");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/.test(digits) ? Number(digits) : NaN;
}

// As in the app, an answer may have a decimal comma, be a fraction or a percentage, and end with its unit.
function readAnswer(typed, suffix, isLarge) {
  let text = typed.trim().toLowerCase();
  const ending = [suffix, suffix.replace(/s$/, "")].find((each) => each && text.endsWith(each));
  if (ending) text = text.slice(0, -ending.length).trim();
  if (["∞", "inf", "infinite", "infinity"].includes(text)) return Infinity;
  if (text.endsWith("%")) return readNumeral(text.slice(0, -1), isLarge) / 100;
  const parts = text.split("/").map((part) => readNumeral(part, isLarge));
  if (parts.length === 1) return parts[0];
  return parts.length === 2 && parts[1] ? parts[0] / parts[1] : NaN;
}

function setUpQuestion(body) {
  const outcome = body.querySelector(".outcome");
  const result = body.querySelector(".result");

  function say(text, look) {
    outcome.textContent = text;
    outcome.className = `outcome ${look}`;
  }

  function mark(isRight) {
    if (isRight) {
      say("✓ That is right.", "right");
      result.open = true;
    } else {
      say("✗ Not quite. Try again, or show the answer.", "wrong");
    }
  }

  for (const choice of body.querySelectorAll(".choice")) {
    choice.addEventListener("click", () => {
      if (!choice.dataset.right) {
        result.open = true;
        return;
      }
      const isRight = choice.dataset.right === "yes";
      choice.classList.add(isRight ? "right" : "wrong");
      mark(isRight);
    });
  }

  const number = body.querySelector(".number");
  if (!number) return;
  const field = number.querySelector("input");
  const value = Number(number.dataset.value.replace("inf", "Infinity"));

  function check() {
    const given = readAnswer(field.value, number.dataset.suffix, value >= 1000);
    if (Number.isNaN(given)) {
      say("Type a number, such as 0.25, 0,25 or 1/4.", "");
    } else if (Number.isFinite(value)) {
      mark(Math.abs(given - value) <= Number(number.dataset.tolerance) + 1e-9 * Math.abs(value));
    } else {
      mark(given === value);
    }
  }

  number.querySelector("button").addEventListener("click", check);
  field.addEventListener("keydown", (event) => {
    if (event.key === "Enter") check();
  });
}
