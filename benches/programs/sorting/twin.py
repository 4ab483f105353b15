score = 0


def tick(now: int) -> int:
    global score
    seed, players = now, []
    for number in range(2000):
        seed = seed * 48271 % 2147483647
        players.append({"number": number, "points": seed % 1000 * 2000 + number, "games": seed % 17})
    least = 2 + now % 3
    regulars = [player for player in players if player["games"] >= least]
    regulars.sort(key=lambda player: -player["points"])
    prizes = [player["number"] * (rank % 10) for rank, player in enumerate(regulars)]
    score += sum(prizes)
    return score
