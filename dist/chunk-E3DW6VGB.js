import{decodeText}from"./chunk-D34S6GHJ.js";var BINARY_PROBE_BYTES=8e3,MAX_STRAY_ZEROS=3,LFS_POINTER=/^version https:\/\/git-lfs\S+\noid sha256:([0-9a-f]{64})/,LFS_PROBE_BYTES=200,NOT_TEXT="it is not text. If it should be, save it as UTF-8";function isBinary(bytes){let probe=bytes.subarray(0,BINARY_PROBE_BYTES);return probe.includes(0)?decodeText(probe).split("\0").length-1>Math.min(MAX_STRAY_ZEROS,probe.length/10):!1}function isBinaryToGit(bytes){return bytes.includes(0)}function lfsObjectId(bytes){return LFS_POINTER.exec(decodeText(bytes.
subarray(0,LFS_PROBE_BYTES)))?.[1]}function lfsPointer(sha256,size){return Buffer.from(`version https://git-lfs.github.com/spec/v1
oid sha256:${sha256}
size ${size}
`)}export{NOT_TEXT,isBinary,isBinaryToGit,lfsObjectId,lfsPointer};
