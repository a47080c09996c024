// What a table says while it waits for its players.

export default {
  "lobby.waiting": "खिलाड़ियों का इंतज़ार",
  "lobby.again": "एक और बाज़ी",
  "lobby.takeSeat": "अपनी सीट लें",
  "lobby.name": "आपका नाम",
  "lobby.join": "जॉइन करें",
  "lobby.ready": "मैं तैयार हूँ",
  "lobby.link": "इनवाइट लिंक",
  "lobby.share": "इनवाइट भेजें",
  "lobby.copied": "लिंक कॉपी हो गया। इसे दोस्तों को भेजें।",
  "lobby.start": "खाली सीटों पर बॉट बिठाकर शुरू करें",
  "lobby.thenBots": "{time} बाद खाली सीटों पर बॉट बैठ जाएँगे।",
  "lobby.thenOut": "{time} में जो नहीं आए, वे बाहर हो जाएँगे।",
  "lobby.thenOff": "{time} तक सब नहीं आए तो गेम रद्द हो जाएगा।",
};
