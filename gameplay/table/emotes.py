EMOTES = {"hello": "Hello!"}
