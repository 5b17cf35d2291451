function fileModule(path){let files=[path];return{id:path,files:()=>files}}export{fileModule};
