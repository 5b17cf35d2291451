const VIEW = /\.(?:erb|haml|slim|jbuilder)$/;

/** A view that holds code, although by its path alone it is no source. */
export const isView = (path: string): boolean => VIEW.test(path);
