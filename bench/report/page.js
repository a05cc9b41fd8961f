"use strict";
// A table shows its first rows that hold every word of its filter.
for (const listing of document.querySelectorAll(".listing")) {
    const [filter, status, more] = ["input", "output", "button"].map(name => listing.querySelector(name));
    if (!filter) continue;
    const rows = Array.from(listing.querySelector("tbody").rows);
    const plain = text => text.toLowerCase().replaceAll("−", "-");
    let limit = rows.filter(row => !row.hidden).length, texts;

    const show = () => {
        const words = plain(filter.value).split(/\s+/).filter(Boolean);
        if (words.length) texts ??= rows.map(row => plain(Array.from(row.cells, cell => cell.textContent).join(" ")));
        let matches = 0;
        rows.forEach((row, i) => {
            const hidden = !(words.every(word => texts[i].includes(word)) && ++matches <= limit);
            if (row.hidden !== hidden) row.hidden = hidden;
        });
        status.textContent = `${Math.min(matches, limit)} of ${matches} ${words.length ? "matching " : ""}rows`;
        more.hidden = matches <= limit;
    };
    filter.addEventListener("input", show);
    more.addEventListener("click", () => { limit *= 4; show(); });
    show();
}
