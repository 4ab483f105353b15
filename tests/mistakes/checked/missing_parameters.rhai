fn launch {
}
