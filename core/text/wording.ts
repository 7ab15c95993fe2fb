/** 1234567 as "1,234,567". `Intl` would add its start-up time to every run. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 node", "2,000 nodes". */
export function counted(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** "512 bytes", "16 MB", "1.5 GB", in powers of 1,024. */
export function inUnits(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["bytes", "kB", "MB", "GB"][power]}`;
}

/** "a", "a or b", "a, b or c". */
export function listed(items: readonly string[], conjunction: "and" | "or"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${conjunction} ${items.at(-1)}`;
}

/** A user's text, short and with its control characters spelled out, so that it cannot steer a terminal. */
export function printable(text: string, longest = 60): string {
  const short = text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;
  return short.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, asEscape);
}

/** A UTF-16 code unit as JSON's `\u` and four digits. */
export function asEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** A user's text, as a message cites it. */
export function quoted(text: string): string {
  return `"${printable(text)}"`;
}

/** A user's texts as `"a", "b" and 5 more`, in at most `most` items. */
export function listedBriefly(texts: readonly string[], most: number): string {
  const shown = texts.slice(0, texts.length > most ? most - 1 : most).map(quoted);
  if (shown.length < texts.length) shown.push(`${grouped(texts.length - shown.length)} more`);
  return listed(shown, "and");
}
