import{d as t,e as r}from"/assets/chunk-XF3LYTEB.js";function s(e){let[,n]=t(0);return r(()=>{let o=setInterval(()=>n(u=>u+1),e);return()=>clearInterval(o)},[e]),Date.now()}export{s as a};
