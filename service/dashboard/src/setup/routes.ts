// Where a location's pages are.
export function watchRoute(id: string): string {
  return `/locations/${encodeURIComponent(id)}`;
}

export function settingsRoute(id: string): string {
  return `/setup${watchRoute(id)}`;
}

export function shapesRoute(id: string, camera: string): string {
  return `${settingsRoute(id)}/cameras/${encodeURIComponent(camera)}`;
}
