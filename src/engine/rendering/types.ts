import type { Warning } from '../../core/types.ts';
import type { LoadContext } from '../loading/loader.ts';
import type { RequestOptions } from '../options.ts';
import type { Payload } from '../pages/payload.ts';

export interface RenderRequest
  extends Partial<Pick<RequestOptions, 'url' | 'headers' | 'charset' | 'locale' | 'timezone' | 'maxPages' | 'source'>> {
  /** Runs as the document at `url`, which is then not fetched. */
  readonly page?: Payload;
}

export interface ListSummary {
  readonly records: number;
  readonly nextPage: string | null;
  /** The answer, which is JSON where the list is followed. */
  readonly body: Uint8Array;
}

/** A Next that a script handles. Its page stays in the browser until the button is pressed or closed. */
export interface NextButton {
  /** Gives the same records again, and no button, where the press changed nothing. */
  press(request: RenderRequest, context: RenderContext, deadline: AbortSignal): Promise<RenderedPage>;
  close(): void;
}

export interface ButtonContext {
  /** The page to read is the one behind this button, and `url` is not opened. */
  readonly nextButton?: NextButton;
  /** Takes the button of the page that was read, if it has one. Without this, none is looked for. */
  readonly onNextButton?: (button: NextButton) => void;
}

export interface RenderContext extends LoadContext, ButtonContext {
  readonly timeLeftMs: number;
  /** Extracts the page as it stands. It may empty the page's bytes. */
  inspect(page: Payload, url: string | undefined): Promise<ListSummary>;
}

export interface RenderedPage {
  /** After redirects, and whatever the page's scripts made of it. */
  readonly url: string | undefined;
  readonly page: Payload;
  /** The records that each step added: loading the page, then each scroll or press. */
  readonly batches: number[];
  readonly stopped: 'last-page' | 'max-pages' | 'deadline' | 'more-available';
  readonly warnings: Warning[];
}
