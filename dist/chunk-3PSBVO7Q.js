var VIEW=/\.(?:erb|haml|slim|jbuilder)$/,isView=path=>VIEW.test(path);export{isView};
