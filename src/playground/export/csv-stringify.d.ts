// The package's own types would bring Node's with them, which code for a browser must not see.
export function stringify(rows: unknown[], options: object): string;
