#[cfg(target_arch = "wasm32")]
#[inline(always)]
pub fn int(_: &str, d: u32) -> u32 {
    d
}
#[cfg(not(target_arch = "wasm32"))]
pub fn float(name: &'static str, d: f32) -> f32 {
    static V: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| {
        std::env::vars().filter_map(|(k, v)| Some((k.strip_prefix("T_")?.to_string(), v.parse().ok()?))).collect()
    });
    V.iter().find(|(k, _)| k == name).map_or(d, |x| x.1)
}
#[cfg(not(target_arch = "wasm32"))]
pub fn int(name: &'static str, d: u32) -> u32 {
    float(name, d as f32) as u32
}
