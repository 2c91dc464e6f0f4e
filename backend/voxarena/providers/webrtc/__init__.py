"""WebRTC: a bot behind an offer route, and the local pair that can carry any call."""
