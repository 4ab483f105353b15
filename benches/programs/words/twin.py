SYLLABLES = ["ka", "lo", "mi", "ren", "tu", "sha", "vo", "ni", "pel", "or"]
score = 0


def tick(now: int) -> int:
    global score
    seed, text = now, ""
    for _ in range(3000):
        seed = seed * 48271 % 2147483647
        text += SYLLABLES[seed % 10] + SYLLABLES[seed // 10 % 10] + " "
    counts: dict[str, int] = {}
    pairs, last = {}, ""
    for word in text.split(" "):
        if word in counts:
            counts[word] += 1
        else:
            counts[word] = 1
        pairs[f"{len(last)}:{word}"] = True
        last = word
    total = len(pairs)
    for word, count in counts.items():
        for letter in word:
            if letter == "o":
                total += count
    score += total
    return score
