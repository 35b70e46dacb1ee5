export const uploadPanel = () => null;
