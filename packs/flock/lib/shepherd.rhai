//! A bot that gets behind the sheep that is furthest from the pen.

fn bot_command() {
    let pen = all("pen")[0];
    let last = pen.near("sheep", width() + height()).get(-1) ?? pen;
    let away = pen.angle_to(last).to_radians();
    let x = clamp(last.x + 45 * cos(away), 0, width());
    let y = clamp(last.y - 45 * sin(away), 0, height());
    `aim ${x} ${y}`
}

fn test_it_waits_on_the_far_side_of_the_flock() {
    given([]);
    play(bot_command());
    expect(dog().target[0] < 40, true);
}
