package checks_test

import (
	"fmt"
	"strings"
	"testing"

	"aievals/internal/eval/check/checktest"
)

func styledApp(body, css string) map[string]string {
	files := appWith(body, "style.css", css)
	files[appFolder+"index.tsx"] += "\nimport './style.css'"
	return files
}

func TestPageReadsOnlyTextThatIsLegible(t *testing.T) {
	t.Parallel()
	css := `@keyframes in { from { opacity: 0 } to { opacity: 1 } } @keyframes out { to { opacity: 0 } } @keyframes spin { to { rotate: 1turn } }
		@keyframes grow { to { max-height: 9em; visibility: visible; color: red } }`
	var body, steps strings.Builder
	for expect, styles := range map[string][]string{
		"expect_no_text": {
			"opacity: 0%", "opacity: .01", "filter: blur(1px) opacity(0)", "scale: 0", "transform: scale(1, 0)", "transform: translateX(-9999px)",
			"color: transparent", "color: #1230", "color: rgba(0, 0, 0, 0)", "color: hsl(0 0% 0% / 0%)", "-webkit-text-fill-color: transparent",
			"font-size: 0", "font-size: 1px", "font: 0/0 a", "text-indent: -999em", "content-visibility: hidden", "visibility: collapse",
			"clip-path: inset(50%)", "position: absolute; clip: rect(0, 0, 0, 0)", "max-width: 0; overflow: clip",
			"opacity: 0; animation: none", "opacity: 0; animation: missing 1s forwards", "opacity: 0; animation: spin 1s infinite",
			"opacity: 0; animation: in .3s", "animation: out .3s forwards", "animation: in .3s reverse both",
		},
		"expect_text": {
			"opacity: .4", "color: rgb(0, 0, 0)", "color: #000", "color: #ff0000", "transform: scale(0.5)", "clip: rect(0, 0, 0, 0)", "max-width: 0",
			"color: transparent; background: linear-gradient(red, blue); -webkit-background-clip: text", "color: transparent; -webkit-text-stroke: 1px red",
			"color: transparent; & b { color: oklch(0.5 0.1 20) }", "font-size: 0; & b { font-size: clamp(1rem, 2vw, 2rem) }",
			"animation: in .3s", "animation: out .3s", "opacity: 0; animation: spin 1s, in 300ms cubic-bezier(0, 0, 1, 1) 2s both",
			"opacity: 0; animation-name: in; animation-duration: .2s; animation-fill-mode: forwards", "opacity: 0; animation: in 1s infinite alternate",
			"max-height: 0; overflow: hidden; visibility: hidden; color: transparent; animation: grow .2s forwards",
			"transition: opacity 1s; @starting-style { opacity: 0 }",
		},
	} {
		for i, style := range styles {
			name := fmt.Sprint(expect, i)
			css += fmt.Sprintf(".%s { %s }\n", name, style)
			fmt.Fprintf(&body, `<p className=%q><b>{%q}</b></p>`, name, "["+style+"]")
			fmt.Fprintf(&steps, "      - %s: %q\n", expect, "["+style+"]")
		}
	}
	checktest.RequireResults(t, pageEnv(t, styledApp(`const [on, setOn] = useState(false), [toast, setToast] = useState(true);
		useEffect(() => { requestAnimationFrame(() => setOn(true)) }, []);
		return <main>`+body.String()+`<p style={{ opacity: on ? 1 : 0, transition: "opacity 2s" }}>eased</p><progress>fallback</progress>
		<h1 style={{ WebkitBackgroundClip: "text", WebkitTextFillColor: "transparent" }}>gradient</h1><p style={{ WebkitTextFillColor: "transparent" }}>unfilled</p>
		<p className={toast ? "toast" : ""}>Saved</p><div style={{ fontSize: 0 }}><button onClick={() => { setToast(false); setTimeout(setToast, 50, true) }}>Again</button></div></main>`,
		css+".toast { animation: out .5s 3s forwards }")), nil, `
- page:
    steps:
`+steps.String()+`      - expect_text: [eased, gradient, Again, Saved]
      - expect_no_text: [fallback, unfilled]
      - wait: 3
      - expect_no_text: Saved
      - click: Again
      - expect_text: Saved`, "pass", "pass")
}

func TestPageOpensAndClosesPopovers(t *testing.T) {
	t.Parallel()
	checktest.RequireResults(t, pageEnv(t, styledApp(`const [state, setState] = useState("");
		return <main><button popoverTarget="menu">Menu</button><button onClick={() => document.getElementById("note").showPopover()}>Tell</button>
		<div id="menu" popover="auto" onToggle={(e) => setState(e.newState + " " + e.target.matches(":popover-open"))}>
		Choices <input aria-label="Find" /><button popoverTarget="menu" popoverTargetAction="hide">Done</button></div>
		<dialog id="note" popover="manual">Told</dialog><details><summary>More</summary>Folded</details><p>{state}</p></main>`,
		"[popover] { opacity: 0 } [popover]:popover-open { opacity: 1 }")), nil, `
- page:
    steps: [expect_no_text: [Choices, Told, Folded], expect_no_control: Done,
      click: Menu, expect_text: [Choices, open true], click: Menu, expect_no_text: Choices, expect_text: closed false,
      click: Menu, click: Done, expect_no_control: Done, click: Menu, fill: {Find: a}, expect_text: Choices, press: Escape, expect_no_control: Done,
      click: Menu, click: Tell, expect_no_control: Done, click: More, expect_text: [Told, Folded]]`, "pass", "pass")
}

func TestPageFindsControlsThatTheMouseBringsUp(t *testing.T) {
	t.Parallel()
	// Row is a new component at each drawing, so every move of the mouse replaces the elements under it.
	checktest.RequireResults(t, pageEnv(t, appWith(`const [rows, setRows] = useState(["Ria", "Abel", "Cy", "Di"]), [over, setOver] = useState(""), [out, setOut] = useState("");
		const Row = ({ name }) => <li onMouseEnter={() => setOver(name)} onMouseLeave={() => setOver("")}>{name}
			{over === name && <button onClick={() => setRows(rows.filter((row) => row !== name))}>Delete</button>}</li>;
		useEffect(() => {
			const card = document.body.appendChild(document.createElement("div"));
			card.textContent = "Card";
			card.addEventListener("mouseenter", () => { card.innerHTML = 'Card <input aria-label="Size">'; card.lastChild.oninput = (e) => setOut("size " + e.target.value) });
			card.addEventListener("mouseleave", () => { card.textContent = "Card" });
		}, []);
		return <main><button onClick={() => setOut("added")}>Add</button><ul>{rows.map((name) => <Row key={name} name={name} />)}</ul><p>{out}</p></main>`)), nil, `
- page:
    steps: [expect_no_text: Delete, click: {name: Delete, in: Abel}, expect_no_text: Abel, try_click: {name: Delete, in: Cy}, expect_no_text: Cy,
      click: {name: Bin, in: Di}, expect_no_text: Di, fill: {Size: 3}, expect_text: [size 3, Ria], expect_no_text: Delete, expect_no_control: Edit,
      click: Delete, expect_no_text: [Ria, added], reload: true, expect_enabled: {name: Delete, in: Cy}, click: Add, expect_no_text: Delete,
      expect_no_control: Delete]`, "pass", `step 18, expect_no_control: the page has the button "Delete"`)
}

func TestPageClonesIntoItsOwnClasses(t *testing.T) {
	t.Parallel()
	checktest.RequireResults(t, pageEnv(t, appWith(`const all = { list: [new Date(5)], map: new Map([[{}, new Set([/a/])]]), bytes: new Uint8Array(1), error: new TypeError("x"), constructor: 1 };
		all.self = all;
		const copy = structuredClone(all), [[key, set]] = copy.map;
		return [copy.list instanceof Array, copy.list[0] instanceof Date, +copy.list[0] === 5, copy.list[0].constructor === Date, copy.map instanceof Map,
			key.constructor === Object, set instanceof Set, [...set][0] instanceof RegExp, copy.bytes instanceof Uint8Array, copy.error instanceof TypeError,
			copy.self === copy, copy.list !== all.list, structuredClone(null) === null].map(String).join(" ")`)), nil, `
- page:
    steps: [expect_no_text: 'false', expect_text: {text: 'true', times: 13}]`, "pass", "pass")
}
