import { useStdout } from 'ink';
import { createContext, type PropsWithChildren, type ReactNode, use, useEffect, useState } from 'react';
import type { Canvas } from '../layout/render.js';
import { canvasOf } from '../print.js';

export interface Viewport extends Canvas {
  height: number;
}

const ViewportContext = createContext<Viewport | undefined>(undefined);

/** The size of the terminal's window, and whether it shows colours. */
export function useViewport(): Viewport {
  return use(ViewportContext)!;
}

export function ViewportProvider({ children }: PropsWithChildren): ReactNode {
  const { stdout } = useStdout();
  const measure = (): Viewport => ({ ...canvasOf(stdout), height: stdout.rows || 24 });
  const [viewport, setViewport] = useState(measure);
  useEffect(() => {
    const onResize = (): void => setViewport(measure());
    stdout.on('resize', onResize);
    return () => void stdout.off('resize', onResize);
  }, [stdout]);
  return <ViewportContext value={viewport}>{children}</ViewportContext>;
}
