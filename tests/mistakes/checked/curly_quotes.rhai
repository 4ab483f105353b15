const COLOR = “red”;
