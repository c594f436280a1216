var e="session_expired",t="logout";export{e as a,t as b};
