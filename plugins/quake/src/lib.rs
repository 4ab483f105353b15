//! A bird whose blow fades with distance, and a `distance` function that scripts can import.

#![forbid(unsafe_code)]

use popwing_sdk::{Host, Kind, Plugin, Result, Value};

fn launch(host: &Host, this: &Value, args: &[Value]) -> Result {
    let strength = host.setting("STRENGTH")?.integer()? + host.get(this, "quakes")?.integer()?;
    for pig in host.call("pigs", &[])?.items()? {
        let away = distance(host, this, &[pig.clone(), args[0].clone()])?.integer()?;
        host.method(pig, "hit", &[(strength - away).max(0).into()])?;
    }
    host.set(this, "quakes", host.get(this, "quakes")?.integer()? + 1)
}

fn distance(host: &Host, _this: &Value, pair: &[Value]) -> Result {
    let along = |axis| {
        Result::Ok((host.get(&pair[0], axis)?.integer()? - host.get(&pair[1], axis)?.integer()?).abs())
    };
    Ok((along("x")? + along("y")?).into())
}

popwing_sdk::export!(Plugin {
    name: "quake",
    kinds: &[Kind {
        name: "quake",
        script: include_str!("quake.rhai"),
        hooks: &[("launch(target)", launch)]
    }],
    functions: &[("distance(one, other)", distance)],
});
